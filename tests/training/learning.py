"""The reader's networks in PyTorch, which can learn their weights."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from game.features.screenshots.networks import CELL_SAMPLES, LAYERS, WEIGHTS, cell_inputs, square_inputs


class Step(nn.Module):
    """One `Layer`. Its normalization is folded into the weights that are stored."""

    def __init__(self, inputs, layer, is_last):
        super().__init__()
        self.sums = nn.Conv2d(inputs, layer.channels, layer.size, layer.stride, layer.padding, layer.spread)
        self.norm = None if is_last else nn.BatchNorm2d(layer.channels)

    def forward(self, values):
        sums = self.norm(self.sums(values)).relu() if self.norm else self.sums(values)
        return values + sums if values.shape == sums.shape else sums

    def matrix(self):
        folded = nn.utils.fuse_conv_bn_eval(self.sums, self.norm) if self.norm else self.sums
        return (
            torch.cat([folded.bias[None], folded.weight.permute(2, 3, 1, 0).flatten(0, 2)]).detach().numpy()
        )

    @torch.no_grad()
    def restore(self, matrix, values):
        """Undo `matrix`, with a normalization that suits these values. Return what it makes of them."""
        weight = matrix[1:].reshape(self.sums.weight.permute(2, 3, 1, 0).shape).permute(3, 2, 0, 1)
        self.sums.weight[:], self.sums.bias[:] = weight, matrix[0]
        if self.norm:
            self.norm.weight[:], self.norm.bias[:] = torch.std_mean(self.sums(values), (0, 2, 3))
            self.sums.weight /= weight.flatten(1).norm(dim=1).reshape(-1, 1, 1, 1) / 1.5 + 1e-6
        return self(values)


def cell_loss(found, truth):
    found, known, truth = found.permute(0, 2, 3, 1), ~truth.isnan(), truth.nan_to_num()
    odds = functional.binary_cross_entropy_with_logits(found[..., :3], truth[..., :3], reduction="none")
    errors = torch.cat(
        [odds, functional.smooth_l1_loss(found[..., 3:], truth[..., 3:], reduction="none", beta=0.3)], 3
    )
    return (errors * known).mean((0, 1, 2)) * torch.tensor([3, 2, 3, 0.3, 0.3, 0.3, 0.3])


def shape_loss(found, truth):
    return functional.cross_entropy(found.flatten(1), truth.long(), label_smoothing=0.002)[None]


def varied_cells(chance, pictures, truth):
    """A part, turned over and in other colors, which changes no answer but the phases."""
    sizes = chance.integers(7, 2 * truth.shape[1] - 7, 2).clip(0, truth.shape[1])
    ys, xs = (np.array([0, size]) + chance.integers(truth.shape[1] - size + 1) for size in sizes)
    pictures = pictures[:, slice(*ys * CELL_SAMPLES), slice(*xs * CELL_SAMPLES)]
    pictures, truth = pictures.astype("f")[..., chance.permutation(3)], truth[:, slice(*ys), slice(*xs)]
    if chance.random() < 0.5:
        pictures, truth = pictures.swapaxes(1, 2), truth.swapaxes(1, 2)[..., [0, 1, 2, 5, 6, 3, 4]]
    gain = chance.uniform(0.6, 1, (len(pictures), 1, 1, 1)).astype("f")
    return cell_inputs(pictures * gain + (1 - gain) * np.float32(chance.uniform(0, 255))), truth.astype("f")


def varied_squares(chance, squares, truth):
    """Some dimmed or tinted, and shifted by a sample."""
    gain = chance.uniform(0.5, 1.5, (len(squares), 1, 1, 1)).clip(0, 1).astype("f")
    tint = chance.uniform(0, 255, (len(squares), 1, 1, 3)).astype("f")
    ys, xs = (
        (np.arange(squares.shape[1]) + chance.integers(-1, 2)).clip(0, squares.shape[1] - 1) for _ in "yx"
    )
    return square_inputs(squares.take(ys, 1).take(xs, 2) * gain + (1 - gain) * tint), truth


# By network: its inputs' channels, the examples in a step, what varies them and what it is judged by.
COURSES = {"cells": (7, 12, varied_cells, cell_loss), "shapes": (6, 128, varied_squares, shape_loss)}


def network(name):
    inputs, layers = [COURSES[name][0], *(layer.channels for layer in LAYERS[name])], LAYERS[name]
    steps = (Step(count, layer, layer is layers[-1]) for count, layer in zip(inputs, layers, strict=False))
    return nn.Sequential(*steps).to(memory_format=torch.channels_last)


def learn(name, made, rounds, rate, is_anew):
    """`made` is pairs of inputs and answers. Unless it starts anew, it goes on from the stored weights."""
    torch.manual_seed(0)
    (_, batch, varied, loss_of), chance = COURSES[name], np.random.default_rng(0)
    shown, answers = map(np.concatenate, zip(*made, strict=True))

    def lesson(size=batch):
        chosen = chance.integers(len(shown), size=size)
        inputs, truth = map(torch.from_numpy, varied(chance, shown[chosen], answers[chosen]))
        return inputs.permute(0, 3, 1, 2), truth

    model, steps, total = network(name), rounds * len(shown) // batch, 0
    if not is_anew:
        values, stored = lesson(8 * batch)[0], np.load(WEIGHTS)
        for number, step in enumerate(model):
            values = step.restore(torch.from_numpy(stored[f"{name}{number}"]).float(), values)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, total_steps=steps, pct_start=0.1)
    for step in range(1, steps + 1):
        inputs, truth = lesson()
        losses = loss_of(model(inputs), truth)
        optimizer.zero_grad()
        losses.sum().backward()
        optimizer.step()
        schedule.step()
        total += losses.detach().numpy()
        if step % 500 == 0:
            print(f"{step} of {steps}: {np.round(total / 500, 4)}", flush=True)
            total = 0
    return model.eval()


def store(name, model):
    stored = dict(np.load(WEIGHTS)) if WEIGHTS.exists() else {}
    stored = {key: value for key, value in stored.items() if not key.startswith(name)}
    np.savez_compressed(
        WEIGHTS, **stored, **{f"{name}{n}": step.matrix().astype("e") for n, step in enumerate(model)}
    )

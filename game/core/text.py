"""Words for the player, in their language. docs/contributing/languages.md says how to write them.

`tr` makes a `Text`: a string in English, which remembers its *template* and the *blanks* that filled it. It
is translated only where it is drawn or spoken, by `translated`. So the command line and all that is stored
stay in English, the worker needs no language, and what is on the screen follows a change of language.

A string's own operations, such as `+`, give plain English. Texts are put together by `sentences` or `joined`.

>>> sentences(tr_n("{n} mine is left.", "{n} mines are left.", 3), tr("Take care."))
'3 mines are left. Take care.'
"""

from collections.abc import Callable, Iterable, Mapping
from gettext import NullTranslations
from numbers import Real
from string import Formatter
from typing import Any, Self

_FULL_WIDTH_STOPS = tuple("。！？：；）")  # which have their own room after them


class Language(Formatter):
    def __init__(self, code: str, catalog: NullTranslations) -> None:
        self.code, self.catalog = code, catalog

    def fill(self, template: str, blanks: Mapping[str, object]) -> str:
        if not blanks:
            return template
        return template.format_map(blanks) if self is ENGLISH else self.vformat(template, (), blanks)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Real):
            signs = {ord(sign): sign.say(self) for sign in _SIGNS}
            return format(value, format_spec).translate(signs)
        return format(_say(value, self), format_spec)


_current = ENGLISH = Language("en", NullTranslations())


class Text(str):
    _make: Callable[..., str]
    _arguments: tuple[Any, ...]
    _said: tuple[Language, str]  # the last time, since each frame asks again

    def __new__(cls, make: Callable[..., str], *arguments: Any) -> Self:
        """`make` is a module's function, which takes a language and the arguments."""
        text = super().__new__(cls, make(ENGLISH, *arguments))
        text._make, text._arguments, text._said = make, arguments, (ENGLISH, str.__str__(text))
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (self._make, *self._arguments)

    def __str__(self) -> str:
        return self  # so that an error's text is still one

    def say(self, language: Language) -> str:
        """As a plain string."""
        if (said := self._said)[0] is not language:
            try:
                said = self._said = language, self._make(language, *self._arguments)
            except (LookupError, ValueError, AttributeError, TypeError):
                # It was made in English, so a translation has a wrong blank. That must not end the game.
                said = self._said = language, str.__str__(self)
        return said[1]

    def fill(self, **blanks: object) -> "Text":
        """For a template that was marked before its blanks were known."""
        return Text(_filled, self, blanks)


def tr(template: str, /, **blanks: object) -> Text:
    return Text(_message, "", template, blanks)


def tr_in(context: str, template: str, /, **blanks: object) -> Text:
    """For words that mean another thing elsewhere. The translator sees the context, and the player never."""
    return Text(_message, context, template, blanks)


def tr_n(one: str, many: str, n: int, /, **blanks: object) -> Text:
    """For a sentence whose words depend on a count, which is its blank `n`."""
    return Text(_counted, one, many, {"n": int(n), **blanks})


def figure(number: float, spec: str = ",") -> Text:
    """A number by itself, with the language's signs."""
    return Text(_filled, f"{{number:{spec}}}", {"number": number})


def sentences(*parts: str) -> Text:
    """One after another. Here and in `joined`, empty parts are left out."""
    return Text(_sentences, parts) if any(parts) else _NOTHING  # which most frames ask for, several times


def joined(separator: str, parts: Iterable[str]) -> Text:
    return Text(_joined, separator, tuple(parts))


def listed(parts: Iterable[str]) -> Text:
    return joined(tr_in("between the items of a list", ", "), parts)


def changed(change: Callable[[str], str], text: str) -> Text:
    """What a module's function makes of the text, in whichever language it is shown."""
    return Text(_changed, change, text)


def translated(text: str) -> str:
    """In the player's language. A plain string, such as a name, stays as it is."""
    return text.say(_current) if isinstance(text, Text) else text


def current_language() -> Language:
    return _current


def use_language(language: Language) -> None:
    global _current
    _current = language


def _say(value: Any, language: Language) -> Any:
    return value.say(language) if isinstance(value, Text) else value


def _message(language: Language, context: str, template: str, blanks: Mapping[str, object]) -> str:
    catalog = language.catalog
    return language.fill(
        catalog.pgettext(context, template) if context else catalog.gettext(template), blanks
    )


def _counted(language: Language, one: str, many: str, blanks: Mapping[str, Any]) -> str:
    return language.fill(language.catalog.ngettext(one, many, abs(blanks["n"])), blanks)


def _filled(language: Language, template: str, blanks: Mapping[str, object]) -> str:
    return language.fill(_say(template, language), blanks)


def _sentences(language: Language, parts: Iterable[str]) -> str:
    said = ""
    for part in filter(None, parts):
        said += " " * bool(said and not said.endswith(_FULL_WIDTH_STOPS)) + _say(part, language)
    return said


def _joined(language: Language, separator: str, parts: Iterable[str]) -> str:
    return str(_say(separator, language).join(_say(part, language) for part in parts if part))


def _changed(language: Language, change: Callable[[str], str], text: str) -> str:
    return change(_say(text, language))


_NOTHING = Text(_sentences, ())
_SIGNS = tr_in("the decimal sign", "."), tr_in("the sign between thousands", ",")

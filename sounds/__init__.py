"""The sound effects and the code that makes them: `python -m sounds.synthesize`."""

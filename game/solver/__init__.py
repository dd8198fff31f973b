"""Reasoning from what the player sees. It never looks at the mines and never trusts a flag."""

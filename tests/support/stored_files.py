"""The files that releases have stored. They are never remade: a new format gets a new one."""

from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"

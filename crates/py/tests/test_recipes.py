import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
RECIPES = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "recipes.md").read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("number", range(4))
def test_each_recipe_runs_and_its_assertions_hold(number, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(RECIPES[number], {})

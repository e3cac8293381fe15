import doctest
import re
from pathlib import Path

import pagelens


def test_the_examples_in_the_manual_hold():
    manual = Path(__file__).parents[3] / "docs" / "python.md"
    # A fence would be read as part of the last example's output.
    examples = doctest.DocTestParser().get_doctest(manual.read_text("utf-8").replace("```", ""), {}, "manual", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted > 0 and outcome.failed == 0


def test_the_example_in_the_docstring_holds():
    outcome = doctest.testmod(pagelens)
    assert outcome.attempted > 0 and outcome.failed == 0


def test_the_example_in_the_readme_holds():
    [example] = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[3] / "README.md").read_text("utf-8"), re.S)
    exec(example, {})

import doctest
import re
import subprocess
import sys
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
    exec(readme_examples()[0], {})


def test_the_readmes_recipe_takes_a_site_to_an_index_with_deep_links(served, tmp_path, monkeypatch, capsys):
    filler = "<p>" + "Each of these functions takes a path, and gives back another. " * 25
    (tmp_path / "site/index.html").write_text("<title>Manual</title><h1>Manual</h1><a href=os.html>Files</a>")
    (tmp_path / "site/os.html").write_text(
        f"<title>Files</title><main><h1>Files</h1>{filler}"
        f"<h2 id=rm>Removing</h2><p>To delete a directory tree, call it.{filler}"
    )
    recipe, run = readme_examples()[1], subprocess.check_output
    assert len([line for line in recipe.splitlines() if line]) <= 10
    monkeypatch.setenv("PYTHONPATH", str(Path(pagelens.__file__).parents[1]))
    monkeypatch.setattr(
        subprocess, "check_output", lambda command, **more: run([sys.executable, "-m", *command], **more)
    )
    monkeypatch.chdir(tmp_path)
    exec(recipe.replace("http://localhost:8000/", served), {})
    assert capsys.readouterr().out.splitlines()[0].endswith(f"{served}os.html#rm")


def readme_examples():
    return re.findall(r"```python\n(.*?)```", (Path(__file__).parents[3] / "README.md").read_text("utf-8"), re.S)

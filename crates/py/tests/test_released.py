"""A program that builds results as the first release declared them, such as a test's mock, still runs."""

import dataclasses

import pytest

import pagelens

RELEASED = {
    "Chunk": "content headings url chars tokens warnings",
    "Context": "content url title kind chars total_chars truncated wants warnings",
    "Digest": "content chars total_chars truncated pages",
    "DigestPage": "url title chars truncated error warnings",
    "Explanation": "url title kind selector segments",
    "Extraction": "content url title author published site language description kind chars total_chars truncated "
    "next_cursor outline warnings",
    "Region": "heading level chars selector",
    "Segment": "text tag score kept reason",
    "Want": "option url",
    "Warning": "code message",
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_result_is_built_from_its_released_fields_by_position_or_keyword(name):
    build, fields = getattr(pagelens, name), RELEASED[name].split()
    by_position = build(*fields)
    assert by_position == build(**{field: field for field in fields})
    assert [getattr(by_position, field) for field in fields] == fields


def test_added_fields_are_empty_and_share_no_list():
    first, second = (pagelens.Explanation(None, None, "article", None, []) for _ in range(2))
    assert first.warnings == [] and first.warnings is not second.warnings
    assert pagelens.Chunk("Noon", [], None, 4, None, []).confidence == 1.0
    assert dataclasses.astuple(pagelens.Segment("Noon", "p", 90, True, "content"))[5:7] == ("", None)

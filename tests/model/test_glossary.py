from collections import Counter

import pytest

from normviz._base.text import set_language
from normviz._model.glossary import glossary, mentions


def found(text):
    return [(text[each.start : each.end], each.term.names[0]) for each in mentions(text)]


@pytest.mark.parametrize("code", ["en", "zh"])
def test_each_name_leads_to_its_own_entry_and_no_other(code):
    set_language(code)
    assert max(Counter(name for term in glossary() for name in term.names).values()) == 1
    for term in glossary():
        assert term.meaning.endswith((".", "。"))
        assert all(found(name) == [(name, term.names[0])] for name in term.names)


def test_whole_words_are_found_in_the_plural_and_with_a_capital():
    assert found("Outliers pull a normal fit, at any α.") == [
        ("Outliers", "outlier"),
        ("α", "regularisation parameter"),
    ]
    assert found("A bridge, a glossary, L10.") == []


def test_the_longer_of_two_names_wins():
    assert found("the group lasso") == [("group lasso", "group lasso")]
    set_language("zh")
    assert found("每个特征值和特征") == [("特征值", "特征值"), ("特征", "特征")]

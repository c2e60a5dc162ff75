"""The catalogues that come with the arcade are whole and up to date, and the tool that says so can fail."""

import pytest

from lanarcade import languages
from tools import catalogues


def test_every_language_is_whole_and_up_to_date():
    assert set(languages.tags()) >= {"es", "fr", "de", "pt-BR", "ja", "zh-Hans"}
    assert {tag: found[:5] for tag in languages.tags()[1:] if (found := catalogues.faults(tag))} == {}


def test_an_update_keeps_translations_and_a_check_finds_each_kind_of_fault(tmp_path, monkeypatch):
    whole = (catalogues.FOLDER / "de" / "phrases.po").read_text(encoding="utf-8")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    (tmp_path / "de").mkdir()
    file = tmp_path / "de" / "phrases.po"

    file.write_text(whole.replace('msgid "Coins"\n', 'msgid "Doubloons"\n'), encoding="utf-8")
    assert [fault.count("'Coins'") + 2 * fault.count("'Doubloons'") for fault in catalogues.faults("de")] == [1, 2]
    catalogues.update("de")
    [fault] = catalogues.faults("de")
    assert "'Coins' is empty" in fault


def test_a_text_that_is_no_literal_is_refused(tmp_path):
    (source := tmp_path / "screen.py").write_text('t("Fine")\nt(f"Round {number}")\n')
    with pytest.raises(ValueError, match="line 2"):
        list(catalogues._in_python(source))

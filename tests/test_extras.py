import pytest

from coinrush_widget import extras


@pytest.mark.parametrize("in_browser", [False, True])
def test_only_those_who_can_install_the_lab_are_told_to_run_pip(monkeypatch, in_browser):
    monkeypatch.setattr(extras, "find_spec", lambda _name: None)
    monkeypatch.setattr(extras, "IN_BROWSER", in_browser)
    with pytest.raises(ModuleNotFoundError, match="The lab needs numba") as error:
        extras.require("The lab", "numba")
    for words in str(error.value), *extras.why_no_lab().values():
        assert ("pip install" in words) != in_browser


def test_with_the_lab_there_is_nothing_to_say(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _name: object())
    assert extras.why_no_lab() is None

import pytest

from smallsample.project.tools import quarto


@pytest.mark.parametrize(
    ("version", "used"), [("1.3.450", False), ("", False), ("1.9.24", True), ("1.10.2", True)]
)
def test_a_quarto_on_path_is_used_only_if_new_enough(tmp_path, monkeypatch, caplog, version, used):
    program = tmp_path / "quarto"
    program.write_text(f"#!/bin/sh\necho {version}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(quarto, "conda_program", lambda *_: ["from conda-forge"])
    assert quarto.find_quarto.__wrapped__().command == [
        str(program) if used else "from conda-forge"
    ]
    assert ("needs 1.9 or later" in caplog.text) != used

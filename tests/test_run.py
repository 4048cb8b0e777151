"""What run.py and the installers say to each kind of computer."""

import platform
import site
import sys

import pytest

import run


@pytest.mark.parametrize(
    ("system", "processor", "release", "library", "why"),
    [
        ("Windows", "AMD64", "11", "", ""),
        ("Windows", "ARM64", "11", "", ""),
        ("Windows", "x86", "10", "", "64-bit"),
        ("Darwin", "arm64", "22.6.0", "", ""),
        ("Darwin", "arm64", "21.6.0", "", "macOS 13"),
        ("Darwin", "x86_64", "23.1.0", "", ""),
        ("Darwin", "x86_64", "22.6.0", "", "macOS 14"),
        ("Linux", "aarch64", "6.6.31+rpt-rpi-v8", "glibc 2.36", ""),
        ("Linux", "armv7l", "6.6.31+rpt-rpi-v7", "glibc 2.36", "64-bit"),
        ("Linux", "x86_64", "4.15.0", "glibc 2.27", "glibc 2.28"),
        ("Linux", "x86_64", "6.6.0", "musl 1.2", "glibc 2.28"),
        ("FreeBSD", "amd64", "14.1", "", "Windows, macOS and Linux"),
    ],
)
def test_a_system_with_no_wheels_is_told_so(monkeypatch, system, processor, release, library, why):
    facts = {"system": system, "machine": processor, "release": release}
    for name, fact in (facts | {"libc_ver": library.split()}).items():
        monkeypatch.setattr(platform, name, lambda fact=fact: fact)
    assert (why in run.unsupported(), bool(run.unsupported())) == (True, bool(why))


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [("version_info", (3, 9, 6), "Python 3.11"), ("maxsize", 2**31 - 1, "64-bit Python")],
)
def test_a_python_with_no_wheels_is_told_so_before_any_install(monkeypatch, name, value, why):
    monkeypatch.delattr(run, "install")
    with pytest.raises(SystemExit, match=why), monkeypatch.context() as patch:
        patch.setattr(sys, name, value)
        run.main([])


@pytest.mark.parametrize(
    ("had", "wanted", "installs"),
    [("test,lint", "test", False), ("test", "", False), ("", "", False), ("", "test", True)],
)
def test_an_install_is_repeated_only_for_more_extras(monkeypatch, tmp_path, had, wanted, installs):
    calls = []
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "environment_starts", lambda: True)
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: None)
    monkeypatch.setattr(run.subprocess, "call", lambda call, cwd: calls.append(call))
    run.install(had)
    run.install(wanted)
    assert len(calls) == 1 + installs


def test_the_install_points_at_the_project_with_no_accent(monkeypatch, tmp_path):
    project = tmp_path / "Álvaro's farklecam"
    (packages := project / ".venv/Lib/site-packages").mkdir(parents=True)
    (pointer := packages / "_editable_impl_farklecam.pth").write_text(str(project), "utf-8")
    monkeypatch.setattr(run, "PROJECT", project)
    monkeypatch.setattr(run, "ENVIRONMENT", project / ".venv")
    monkeypatch.setattr(sys, "path", [])
    run.point_at_project()
    site.addsitedir(str(packages))
    assert (pointer.read_bytes().isascii(), sys.path[-1]) == (True, str(project))

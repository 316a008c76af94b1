import struct
import zipfile

import pytest

from tests.images import zipped, zipped_in
from workshop.exchange.archives import Archive
from workshop.specs import Invalid


def declaring(data, size):
    at = data.index(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def test_files_are_read_by_path_without_folders_or_litter():
    files = {"./a/b.txt": b"1", "c\\d.txt": b"2", "a/": b"", "__MACOSX/a/._b.txt": b"", "a/.DS_Store": b""}
    assert dict(Archive(zipped(files))) == {"a/b.txt": b"1", "c/d.txt": b"2"}


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("gbk", "美术资源/标准刀刃.png"),
        ("big5", "美術資源/成功的標準刀刃.png"),  # The second byte of 功 is a backslash.
        ("utf-8", "美术/刀.png"),
        ("cp437", "épée.png"),
    ],
)
def test_names_in_an_unstated_encoding(encoding, name):
    assert dict(Archive(zipped_in(encoding, {name: b"1", "plain.png": b"2"}))) == {name: b"1", "plain.png": b"2"}


@pytest.mark.parametrize("path", ["../a.png", "a/../../b.png", "/a.png", "..\\a.png", "C:\\a.png"])
def test_a_path_that_leaves_the_archive(path):
    with pytest.raises(Invalid, match="leaves the archive"):
        Archive(zipped({path: b""}))


def test_a_link_is_refused():
    link = zipfile.ZipInfo("a.png")
    link.external_attr = 0o120777 << 16
    with pytest.raises(Invalid, match="leaves the archive"):
        Archive(zipped({link: b"../b.png"}))


def test_an_oversized_archive_is_refused_unread():
    with pytest.raises(Invalid, match="200 MiB"):
        Archive(declaring(zipped({"a": b"1"}), 200 * 2**20 + 1))


def test_a_file_larger_than_it_declares_is_damaged():
    with pytest.raises(Invalid, match="“a” in the archive is damaged"):
        Archive(declaring(zipped({"a": bytes(10**6)}), 10))["a"]


def test_other_faults_are_named():
    with pytest.raises(Invalid, match="cut off"):
        Archive(zipped({"a": b"1"})[:-30])
    with pytest.raises(Invalid, match="twice"):
        Archive(zipped({"a": b"1", "./a": b"2"}))
    with pytest.raises(Invalid, match="Deflate"):
        Archive(zipped({"a": b"1"}, zipfile.ZIP_BZIP2))

import pytest

from curation.entries import Utterance
from curation.errors import UserError
from curation.importers import find_inputs, open_audio


def test_a_folder_is_sorted_into_files_audio_and_the_rest(tmp_path, write):
    wanted = [write("x", name) for name in ("a.CSV", "b/list.txt.gz")]
    for name in ("README.txt", "plot.png", "audio/s1/talk/01.wav", "audio/s2/talk/01.flac"):
        write("x", name)
    for name in (".hidden.csv", "~$a.xlsx", "__MACOSX/a.csv", ".git/a.csv"):
        write("x", name)
    found = find_inputs([tmp_path, wanted[0]])
    assert (found.files, found.audio_roots) == (wanted, [tmp_path / "audio"])
    assert [path.name for path, _ in found.ignored] == ["README.txt", "plot.png"]


def test_a_file_named_directly_always_counts(write):
    path = write("x", ".export.dat")
    assert find_inputs([path]).files == [path]


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(UserError, match="nowhere"):
        find_inputs([tmp_path / "nowhere"])


@pytest.mark.parametrize("clip", ["01.wav", "s1/01.wav", "audio/s1/01.wav"])
def test_audio_that_lacks_a_level_is_not_guessed_at(tmp_path, write, clip):
    write("x", clip)
    found = find_inputs([tmp_path])
    assert not found.audio_roots
    assert "speaker/video/clip" in found.ignored[0][1]


def test_a_link_back_to_its_own_folder_is_followed_once(tmp_path, write):
    path = write("x", "a.csv")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert find_inputs([tmp_path]).files == [path]


def test_audio_is_registered_without_being_decoded(tmp_path, write):
    clip = write("not audio", "0001/talk/01.opus")
    write("x", "0001/talk/._01.opus")
    write("x", "0001/talk/01.txt")
    reading, _ = open_audio(tmp_path)
    assert list(reading.entries) == [Utterance("0001", "talk", "01", path=str(clip.resolve()))]


def test_the_listings_hash_changes_only_with_paths_and_sizes(tmp_path, write):
    hashes = []
    for content, name in [("a", "1"), ("b", "1"), ("longer", "1"), ("a", "2")]:
        write(content, f"s1/talk/{name}.wav")
        hashes.append(open_audio(tmp_path)[1])
    assert hashes[0] == hashes[1]
    assert len(set(hashes)) == 3


def test_a_folder_without_audio_is_refused(tmp_path):
    with pytest.raises(UserError, match="no audio"):
        open_audio(tmp_path)

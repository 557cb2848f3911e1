import pytest

from curation.entries import Appearance, Person, Problem, Side, Utterance
from curation.errors import UserError
from curation.importers import find_inputs, open_audio
from tests.curation.importers.entries import only


def data_folder(folder, **lists):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in lists.items():
        (folder / name.replace("_", ".")).write_text(text)
    return folder


def read(folder, **lists):
    return list(open_audio(data_folder(folder, **lists))[0].entries)


def test_lists_become_utterances_and_claims(tmp_path):
    (tmp_path / "a b.wav").touch()
    found = read(
        tmp_path / "data" / "train",
        wav_scp="u1 a b.wav\nu2 /nowhere/2.flac\n",
        utt2spk="u1 007\n\nu2 008\nu3 008\nu1 009\n",
        utt2dur="u1 2.5\n",
        spk2gender="007 f\n008 q\n",
        utt2age="u1 31\nu2 old\n",
    )
    assert only(Utterance, found) == [
        Utterance("007", "u1", "u1", 2.5, str(tmp_path / "a b.wav")),
        Utterance("008", "u2", "u2", None, "/nowhere/2.flac"),
    ]
    assert [person.statements[0].value for person in only(Person, found)] == ["female", ""]
    assert [each.age.value for each in only(Appearance, found)] == ["31", ""]
    assert only(Side, found) == [Side("default", "007", "train"), Side("default", "008", "train")]
    assert [(each.column, each.row, each.skipped) for each in only(Problem, found)] == [
        ("utt2spk", 5, True),
        ("utt2spk", 3, False),
        ("spk2gender", 2, False),
        ("utt2age", 2, False),
        ("utt2spk", 4, True),
    ]


def test_segments_are_parts_of_their_recording(tmp_path):
    found = read(
        tmp_path,
        wav_scp="talk /audio/talk.wav\n",
        utt2spk="a anna\nb ben\nc ben\nd ben\ne ben\n",
        segments="a talk 0 1.5\nb talk 1.5 -1\nc talk 3 2\ne talk 0 1 1\n",
    )
    parts = [(u.video, u.clip, u.start, u.seconds) for u in only(Utterance, found)]
    assert parts == [("talk", "a", 0, 1.5), ("talk", "b", 1.5, None)]
    assert [each.raw for each in only(Problem, found) if each.skipped] == ["c", "d", "e"]


def test_voxceleb_ids_name_the_clips_of_its_tree(tmp_path):
    folder = data_folder(
        tmp_path,
        wav_scp="id10001-1z-IwhmdeO4-00001 /x.wav",
        utt2spk="id10001-1z-IwhmdeO4-00001 id10001",
    )
    reading, _ = open_audio(folder)
    assert reading.corpus.name == "voxceleb"
    assert only(Utterance, reading.entries)[0][:3] == ("id10001", "1z-IwhmdeO4", "00001")


@pytest.mark.parametrize(
    ("entry", "path"),
    [
        ("ffmpeg -v 8 -i /a/1.m4a -f wav -acodec pcm_s16le - |", "/a/1.m4a"),
        (
            "ffmpeg -nostdin -v error -i 'file:/a/b c.opus' -ac 1 -ar 16000 -f wav - |",
            "/a/b c.opus",
        ),
        ("flac -c -d -s /a/1.flac |", "/a/1.flac"),
        ("sox /a/1.wav -t wav - speed 0.9 |", None),
        ("ffmpeg -ss 4 -i /a/1.wav -f wav - |", None),
        ("ffmpeg -i /a/1.wav -t 4 -f wav - |", None),
        ("touch {folder}/ran.wav |", None),
        ("cat /a/1.wav; touch {folder}/ran.wav |", None),
        ("cat 'unclosed.wav |", None),
        ("/a/all.ark:17", None),
    ],
)
def test_a_command_is_read_and_never_run(tmp_path, entry, path):
    found = read(tmp_path, wav_scp=f"u {entry.format(folder=tmp_path)}", utt2spk="u anna")
    assert [each.path for each in only(Utterance, found)] == ([path] if path else [])
    assert any(each.skipped for each in only(Problem, found)) == (not path)
    assert not (tmp_path / "ran.wav").exists()


def test_the_sides_of_a_recipe_are_one_corpus_and_their_copies_are_passed_over(tmp_path):
    lists = {"wav_scp": "u /1.wav", "utt2spk": "u anna", "text": "u hello"}
    sides = [data_folder(tmp_path / "timit" / "data" / side, **lists) for side in ("test", "train")]
    data_folder(sides[1] / "split4" / "1", **lists)
    found = find_inputs([tmp_path, sides[0] / "wav.scp"])
    assert (found.audio_roots, found.files) == (sides, [])
    assert [open_audio(side)[0].corpus.name for side in sides] == ["timit", "timit"]


def test_a_folder_without_speakers_is_refused(tmp_path):
    with pytest.raises(UserError, match="utt2spk"):
        read(tmp_path, wav_scp="u /1.wav")

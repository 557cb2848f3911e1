"""A small corpus of invented people, with every awkward id and text that an export must survive."""

import wave

SPEAKERS = """\
speaker_id,name,gender,nationality,split
0001,Ada Quill,f,Namibia,train
0002,Boris Fenn,f,Norway,train
0003,"=HYPERLINK(""x"")",m,,test
0004,Dana Moor,non-binary,,test
0005,Emil Roth,m,,train
0006,Emil Roth,m,,test
-007,Greta Holm,f,,train
"""
VIDEOS = """\
speaker_id,video_id,title,description,upload_date,recording_date
0001,-AbC12dEf34,=Ada live,"Our guest, ""Ada"".",2015-06-20T10:00:00Z,2015-02-01
0001,second,Ada in 2012,,2012-08-01,
0001,undated,Ada again,,2016-01-05,
0002,talk,,,,2010
0003,talk,,,,2011
0004,talk,,,,2012
0005,talk,,,,2013
0005,infant,,,,1961
0006,talk,,,,2014
-007,talk,,,,2016
"""
ALMANAC = """\
name,gender,birth_date
Ada Quill,female,1987-03-18
Boris Fenn,male,1970-11-23
Dana Moor,non-binary,1990-05-06
Emil Roth,male,1960-07-09
"""
CLIPS = [
    "0001/-AbC12dEf34/1",
    "0001/-AbC12dEf34/2",
    "0001/undated/1",
    "0002/talk/1",
    "0004/talk/1",
    "0005/talk/1",
    "0006/talk/1",
    "-007/talk/1",
]
SECONDS = 0.25


def write_wav(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes(b"\1\0" * int(16_000 * SECONDS))


def write(root):
    """Returns the folder, which names the corpus `talks`."""
    folder = root / "talks"
    for clip in CLIPS:
        write_wav(folder / "audio" / f"{clip}.wav")
    for name, text in {"speakers": SPEAKERS, "videos": VIDEOS, "almanac": ALMANAC}.items():
        (folder / f"{name}.csv").write_text(text)
    return folder

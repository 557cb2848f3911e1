"""A JSON object that lists each speaker's videos."""

from collections.abc import Callable, Iterable, Iterator

from curation.entries import Appearance, Entry, Person
from curation.importers.cells import as_text, clean, filled, id_fault, youtube_id
from curation.importers.files import InputFile
from curation.importers.reading import Options, Progress, Reading
from curation.importers.tables import skipped
from curation.importers.voxceleb import corpus_of, source_of


def speaker_videos(file: InputFile, options: Options) -> Reading | None:
    videos = file.document
    if not isinstance(videos, dict) or sum(map(_is_id_list, videos.values())) * 2 <= len(videos):
        return None
    progress = Progress()
    corpus = corpus_of(videos)
    entries = _appearances(progress.over(videos.items()), filled if corpus else clean)
    return Reading("list of each speaker's videos", entries, progress, source_of(corpus), corpus)


def _is_id_list(value: object) -> bool:
    return isinstance(value, list) and not (value and isinstance(value[0], dict | list))


def _appearances(
    items: Iterable[tuple[str, object]], read: Callable[[str], str]
) -> Iterator[Entry]:
    for number, (key, videos) in enumerate(items, 1):
        speaker = read(key)
        if fault := id_fault(speaker):
            yield skipped(number, key, fault)
            continue
        if not videos:
            yield Person(speaker, speaker=speaker)
            continue
        for item in videos if isinstance(videos, list) else [videos]:
            video = read(as_text(item))
            if "/" in video:
                video = youtube_id(video) or video
            fault = id_fault(video)
            yield skipped(number, video, fault, speaker) if fault else Appearance(speaker, video)

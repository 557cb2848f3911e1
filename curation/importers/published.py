"""The VoxCeleb lists and the 2021 table, at a pinned commit of the 2021 release."""

from typing import NamedTuple

URL = (
    "https://raw.githubusercontent.com/hechmik/voxceleb_enrichment_age_gender"
    "/f13c06f852178dbd543caedd53a9909052a5fdbc/dataset"
)


class File(NamedTuple):
    """`size` is roughly its bytes, for the progress bar."""

    name: str
    blob_id: str
    size: int


FILES = (
    File("vox1_meta.csv", "a5a9799ce7946fb7e486e53662e65be0098f38d2", 41_000),
    File("vox2_meta.csv", "f468c68489b55bcabb745dddeaa288de6a0e88d0", 254_000),
    File("voxceleb_person_videos.json", "cad24246ac03eea448eb9455b486eac3d7933337", 354_000),
    File("voxceleb2_person_videos.json", "b7c15019d353f13c973ea4189a7ec4140823a9cc", 2_337_000),
    File("age-train.txt", "2103bf2b8bc634d850e70dfbd72baa28ae7dd1d9", 79_000),
    File("age-test.txt", "14833df2c2717399b7b0e7e83b5a2f0fe0e36db2", 53_000),
    File("gender-train_set.txt", "a6b9514c82f94a35c4114f75c2a2dbf3189c835c", 28_000),
    File("gender-test_set.txt", "3fbd0a9e3c5a06af1d95e919592cd2599f7b5b65", 18_000),
    File("final_dataframe_extended.csv", "987ddc9991de2b1e5c6ab8a1e61af584f63eacd4", 88_000_000),
)

from curation.among import prepared
from curation.models import Speaker


def test_a_prepared_query_gives_what_the_query_would_for_any_keys(sample):
    def speakers(codes, pks):
        rows = Speaker.objects.filter(code__among=codes, listed=True, pk__among=pks)
        return rows.order_by("pk").values_list("code", "listed", "corpus__inventory")

    quick, pks = prepared(speakers), set(sample.speakers.values_list("pk", flat=True))
    for codes in (["s001"], {"s003": 0, "s002": 0, "'%s\"": 0}, []):
        assert quick(codes, pks) == list(speakers(codes, pks))
    assert [type(cell) for cell in quick(["s001"], pks)[0]] == [str, bool, dict]

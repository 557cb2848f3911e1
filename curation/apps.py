from django.apps import AppConfig
from django.db.models import Field, ForeignKey


class CurationConfig(AppConfig):
    name = "curation"

    def ready(self) -> None:
        from curation.db import Among
        from curation.releases.removal import forget
        from curation.sample.load import removing

        Field.register_lookup(Among)
        ForeignKey.register_lookup(Among)
        removing.connect(forget)

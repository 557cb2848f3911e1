from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models import Field, ForeignKey


class CurationConfig(AppConfig):
    name = "curation"

    def ready(self) -> None:
        from curation.among import Among
        from curation.db import take_turns, tune_planner
        from curation.releases.removal import forget
        from curation.sample.load import removing

        Field.register_lookup(Among)
        ForeignKey.register_lookup(Among)
        connection_created.connect(take_turns)
        connection_created.connect(tune_planner)
        removing.connect(forget)

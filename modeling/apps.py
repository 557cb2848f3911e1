from django.apps import AppConfig

ON_AUDIO = {
    "experiment": "modeling.experiments.job.experiment_job",
    "flags": "modeling.experiments.flagging.flags_job",
    "model": "modeling.experiments.saving.model_job",
    "scoring": "modeling.experiments.scoring.scoring_job",
}
"""The jobs that are given a bench, and whose shards are open to other workers."""


class ModelingConfig(AppConfig):
    name = "modeling"

    def ready(self) -> None:
        from curation.jobs.running import HANDLERS
        from curation.sample.load import loaded, removing
        from modeling.experiments import sample

        HANDLERS.update(dict.fromkeys(ON_AUDIO, "modeling.experiments.sharing.shared_job"))
        HANDLERS["shards"] = "modeling.experiments.sharing.shards_job"
        loaded.connect(sample.add_voices)
        removing.connect(sample.remove_voices)

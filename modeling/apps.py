from django.apps import AppConfig


class ModelingConfig(AppConfig):
    name = "modeling"

    def ready(self) -> None:
        from curation.jobs.running import HANDLERS
        from curation.sample.load import loaded, removing
        from modeling.experiments import sample

        HANDLERS["experiment"] = "modeling.experiments.job.experiment_job"
        HANDLERS["shards"] = "modeling.experiments.sharing.shards_job"
        HANDLERS["flags"] = "modeling.experiments.flagging.flags_job"
        HANDLERS["model"] = "modeling.experiments.saving.model_job"
        HANDLERS["scoring"] = "modeling.experiments.scoring.scoring_job"
        loaded.connect(sample.add_voices)
        removing.connect(sample.remove_voices)

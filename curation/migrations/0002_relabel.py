from django.apps.registry import Apps
from django.db import migrations


def mark_stale(apps: Apps, _: object) -> None:
    """Answers on identity follow people now, not row numbers, which can change stored labels."""
    apps.get_model("curation", "Speaker").objects.update(stale=True)


class Migration(migrations.Migration):
    dependencies = [("curation", "0001_initial")]
    operations = [migrations.RunPython(mark_stale, migrations.RunPython.noop)]

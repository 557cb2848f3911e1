import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AgeLabel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("age", models.FloatField(null=True)),
                ("age_min", models.FloatField(null=True)),
                ("age_max", models.FloatField(null=True)),
                ("recording_year", models.SmallIntegerField(null=True)),
                ("tier", models.TextField(blank=True)),
                ("gap", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("listed", models.BooleanField(db_default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Ask",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.TextField()),
                ("subject", models.TextField()),
                ("done", models.BooleanField(db_default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("field", models.TextField()),
                ("raw", models.TextField()),
                ("value", models.TextField(blank=True)),
                ("precision", models.TextField(blank=True)),
                ("basis", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Conflict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic", models.TextField()),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("identity", "Identity"),
                            ("gender", "Gender"),
                            ("mislabel", "Mislabel"),
                            ("birth_year", "Birth year"),
                            ("recording_date", "Recording date"),
                            ("implausible_age", "Implausible age"),
                            ("duplicate", "Duplicate"),
                            ("voice", "Voice"),
                            ("correction", "Correction"),
                            ("audit", "Audit"),
                        ]
                    ),
                ),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("open", "Open"),
                            ("decided", "Decided"),
                            ("gone", "Settled by evidence"),
                        ],
                        default="open",
                    ),
                ),
                ("reopened", models.BooleanField(default=False)),
                ("summary", models.TextField()),
                ("ages_withheld", models.IntegerField(default=0)),
                ("priority", models.IntegerField(default=0)),
                ("audited", models.TextField(blank=True, db_default="")),
                ("fingerprint", models.TextField()),
                ("version", models.IntegerField(default=1)),
            ],
        ),
        migrations.CreateModel(
            name="Corpus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("first_year", models.SmallIntegerField(blank=True, null=True)),
                ("last_year", models.SmallIntegerField(blank=True, null=True)),
                ("is_sample", models.BooleanField(default=False)),
                ("inventory", models.JSONField(default=dict)),
                ("second_opinion", models.BooleanField(default=False)),
                ("guidelines", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Crossing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.TextField()),
                ("second", models.TextField()),
                ("ids", models.IntegerField()),
                ("video_count", models.IntegerField()),
                ("videos", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("username", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "action",
                    models.TextField(
                        choices=[
                            ("choose", "choose"),
                            ("wrong_person", "wrong_person"),
                            ("cannot_tell", "cannot_tell"),
                            ("note", "note"),
                            ("undo", "undo"),
                        ]
                    ),
                ),
                (
                    "subject",
                    models.TextField(
                        blank=True,
                        choices=[
                            ("identity", "identity"),
                            ("gender", "gender"),
                            ("birth_year", "birth_year"),
                            ("recording_date", "recording_date"),
                            ("age", "age"),
                            ("duplicate", "duplicate"),
                            ("voice", "voice"),
                            ("role", "role"),
                        ],
                    ),
                ),
                ("value", models.TextField(blank=True)),
                ("records", models.JSONField(default=list)),
                ("seen", models.JSONField(default=list)),
                ("summary", models.TextField()),
                ("citation", models.TextField(blank=True)),
                ("note", models.TextField(blank=True)),
                ("binding", models.BooleanField(default=True)),
                ("fingerprint", models.TextField(blank=True)),
                ("batch", models.UUIDField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Speaker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.TextField()),
                ("name", models.TextField(db_default="")),
                ("subset", models.TextField(db_default="")),
                ("search_text", models.TextField(db_default="")),
                ("appearance_count", models.IntegerField(db_default=0)),
                ("listed", models.BooleanField(db_default=False)),
                ("stale", models.BooleanField(db_default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("username", models.TextField()),
                ("summary", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Exclusion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("username", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("lifted_by", models.TextField(blank=True)),
                ("lifted_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Fetch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("service", models.TextField()),
                ("endpoint", models.TextField()),
                ("started_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="GroupMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("group", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("kind", models.TextField()),
                ("sha256", models.TextField()),
                ("options", models.JSONField(default=dict)),
                ("report", models.JSONField(default=dict)),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("writing", "Writing"),
                            ("active", "Active"),
                            ("withdrawn", "Withdrawn"),
                            ("superseded", "Superseded"),
                        ],
                        default="writing",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("text_expires_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "role",
                    models.TextField(
                        choices=[
                            ("viewer", "Viewer"),
                            ("annotator", "Annotator"),
                            ("curator", "Curator"),
                        ]
                    ),
                ),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.TextField()),
                ("title", models.TextField()),
                ("params", models.JSONField(default=dict)),
                ("lane", models.TextField(blank=True)),
                ("username", models.TextField(blank=True)),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                    ),
                ),
                ("cancel_requested", models.BooleanField(default=False)),
                ("owner", models.TextField(blank=True)),
                ("attempt", models.IntegerField(default=0)),
                ("crashes", models.IntegerField(default=0)),
                ("stage", models.TextField(blank=True)),
                ("progress", models.FloatField(default=0)),
                ("rate", models.TextField(blank=True)),
                ("expected_at", models.DateTimeField(null=True)),
                ("log", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                ("result", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("run_after", models.DateTimeField(default=django.utils.timezone.now)),
                ("heartbeat_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Lane",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("free_at", models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("state", models.TextField()),
                ("score", models.SmallIntegerField()),
                ("reasons", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="LoginAttempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("username", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="membership",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "role",
                    models.TextField(
                        choices=[
                            ("viewer", "Viewer"),
                            ("annotator", "Annotator"),
                            ("curator", "Curator"),
                        ]
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sign", models.TextField()),
                ("points", models.SmallIntegerField()),
                ("text", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("name", models.TextField(blank=True)),
                ("subset", models.TextField(blank=True)),
                ("aliases", models.TextField(blank=True)),
                ("ids", models.TextField(blank=True)),
                ("description", models.TextField(blank=True)),
                ("url", models.TextField(blank=True)),
                ("picture", models.TextField(blank=True)),
                ("sitelinks", models.IntegerField(null=True)),
                ("searched", models.TextField(blank=True)),
                ("rank", models.IntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="RecordKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.TextField()),
                ("policy", models.TextField()),
                ("created_at", models.DateTimeField()),
                ("manifest", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="ReleaseFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("format", models.TextField()),
                ("name", models.TextField()),
                ("packed", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="SavedReply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entries", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="ServiceSetting",
            fields=[
                ("service", models.TextField(primary_key=True, serialize=False)),
                ("endpoint", models.TextField(blank=True)),
                ("search_endpoint", models.TextField(blank=True)),
                ("key", models.TextField(blank=True)),
                ("contact", models.TextField(blank=True)),
                ("per_minute", models.IntegerField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("kind", models.TextField()),
                ("origins", models.JSONField(default=list)),
                ("licence", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="SpeakerListing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SplitMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("split", models.TextField()),
                ("side", models.TextField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("cell", models.TextField()),
                ("count", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("same", models.BooleanField()),
                ("first", models.TextField()),
                ("second", models.TextField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Utterance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("clip", models.TextField()),
                ("seconds", models.FloatField(null=True)),
                ("path", models.TextField(blank=True)),
                ("start", models.FloatField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Video",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="VideoText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("available", models.BooleanField()),
                ("title", models.TextField(blank=True)),
                ("marks", models.TextField(db_default="")),
                ("description", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="VoiceFlag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("about", models.TextField(db_default="gender")),
                ("value", models.TextField()),
                ("confidence", models.FloatField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.TextField()),
                ("field", models.TextField()),
                ("value", models.TextField()),
                ("verdict", models.TextField()),
                ("review", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="AppearanceListing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "appearance",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="listings",
                        to="curation.appearance",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "conflict",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="curation.conflict",
                    ),
                ),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Survey",
            fields=[
                (
                    "corpus",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="curation.corpus",
                    ),
                ),
                ("imports", models.JSONField()),
                ("groups", models.JSONField()),
            ],
        ),
        migrations.AddConstraint(
            model_name="corpus",
            constraint=models.UniqueConstraint(models.F("name"), name="corpus_name"),
        ),
        migrations.AddField(
            model_name="conflict",
            name="corpus",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="conflicts",
                to="curation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="crossing",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.corpus"
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="conflict",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="decisions",
                to="curation.conflict",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.corpus"
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="undoes",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="undone_by",
                to="curation.decision",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="DrawnSide",
            fields=[
                (
                    "speaker",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="curation.speaker",
                    ),
                ),
                ("side", models.TextField()),
                ("provisional", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="SpeakerLabel",
            fields=[
                (
                    "speaker",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="label",
                        serialize=False,
                        to="curation.speaker",
                    ),
                ),
                ("gender", models.TextField(blank=True)),
                ("gender_tier", models.TextField(blank=True)),
                ("birth_year", models.SmallIntegerField(null=True)),
                ("birth_year_tier", models.TextField(blank=True)),
                ("nationality", models.TextField(blank=True)),
                ("nationality_tier", models.TextField(blank=True)),
                (
                    "ages",
                    models.IntegerField(
                        help_text="How many of the speaker's appearances have an age."
                    ),
                ),
                ("listed_gender", models.TextField(blank=True)),
                ("found_gender", models.TextField(blank=True)),
                ("gender_review", models.TextField(blank=True)),
                ("share", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="speaker",
            name="corpus",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="speakers",
                to="curation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="conflict",
            name="other",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="twin_conflicts",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="conflict",
            name="speaker",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="conflicts",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="speaker",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="appearances",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="agelabel",
            name="speaker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="ages",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="exclusion",
            name="speaker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="exclusions",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="fetch",
            name="corpus",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="curation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="ask",
            name="fetch",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="asks",
                to="curation.fetch",
            ),
        ),
        migrations.AddField(
            model_name="groupmember",
            name="corpus",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="groupmember",
            name="speaker",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="corpus",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="imports",
                to="curation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="imported",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.import"
            ),
        ),
        migrations.AddField(
            model_name="appearancelisting",
            name="imported",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.import"
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="invited_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(models.F("state"), name="job_state"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                models.F("lane"),
                condition=models.Q(("state", "running"), models.Q(("lane", ""), _negated=True)),
                name="job_lane",
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="job",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="imports",
                to="curation.job",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="speaker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="links",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="pair",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.corpus"
            ),
        ),
        migrations.AddField(
            model_name="pair",
            name="other",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.speaker"
            ),
        ),
        migrations.AddField(
            model_name="pair",
            name="speaker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.speaker"
            ),
        ),
        migrations.AddField(
            model_name="record",
            name="imported",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.import"
            ),
        ),
        migrations.AddField(
            model_name="record",
            name="speaker",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="records",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="record",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="links",
                to="curation.record",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="record",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="claims",
                to="curation.record",
            ),
        ),
        migrations.AddField(
            model_name="recordkey",
            name="record",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="keys",
                to="curation.record",
            ),
        ),
        migrations.CreateModel(
            name="ReleaseContent",
            fields=[
                (
                    "release",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="content",
                        serialize=False,
                        to="curation.release",
                    ),
                ),
                ("frozen", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="release",
            name="corpus",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="releases",
                to="curation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="releasefile",
            name="release",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="files",
                to="curation.release",
            ),
        ),
        migrations.AddField(
            model_name="savedreply",
            name="fetch",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="replies",
                to="curation.fetch",
            ),
        ),
        migrations.AddConstraint(
            model_name="source",
            constraint=models.UniqueConstraint(models.F("name"), name="source_name"),
        ),
        migrations.AddField(
            model_name="record",
            name="source",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.source",
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="imports",
                to="curation.source",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="source",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.source",
            ),
        ),
        migrations.AddField(
            model_name="speakerlisting",
            name="imported",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.import"
            ),
        ),
        migrations.AddField(
            model_name="speakerlisting",
            name="speaker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="listings",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="splitmember",
            name="imported",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.import"
            ),
        ),
        migrations.AddField(
            model_name="splitmember",
            name="speaker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="sides",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="tally",
            name="corpus",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tokens",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="imported",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.import"
            ),
        ),
        migrations.AddField(
            model_name="utterance",
            name="appearance",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="utterances",
                to="curation.appearance",
            ),
        ),
        migrations.AddField(
            model_name="utterance",
            name="imported",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.import"
            ),
        ),
        migrations.AddConstraint(
            model_name="video",
            constraint=models.UniqueConstraint(models.F("key"), name="video_key"),
        ),
        migrations.AddField(
            model_name="conflict",
            name="video",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="conflicts",
                to="curation.video",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="video",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="claims",
                to="curation.video",
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="video",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="appearances",
                to="curation.video",
            ),
        ),
        migrations.AddField(
            model_name="agelabel",
            name="video",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.video",
            ),
        ),
        migrations.AddField(
            model_name="videotext",
            name="imported",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.import"
            ),
        ),
        migrations.AddField(
            model_name="videotext",
            name="source",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.source",
            ),
        ),
        migrations.AddField(
            model_name="videotext",
            name="video",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="texts",
                to="curation.video",
            ),
        ),
        migrations.AddField(
            model_name="voiceflag",
            name="imported",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.import"
            ),
        ),
        migrations.AddField(
            model_name="voiceflag",
            name="speaker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="voice_flags",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="voiceflag",
            name="utterance",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.utterance",
            ),
        ),
        migrations.AddField(
            model_name="vote",
            name="speaker",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="votes",
                to="curation.speaker",
            ),
        ),
        migrations.AddField(
            model_name="hold",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                models.F("conflict"), condition=models.Q(("binding", False)), name="opinion"
            ),
        ),
        migrations.AddIndex(
            model_name="speaker",
            index=models.Index(
                models.F("corpus"), condition=models.Q(("stale", True)), name="speaker_stale"
            ),
        ),
        migrations.AddConstraint(
            model_name="speaker",
            constraint=models.UniqueConstraint(
                models.F("corpus"), models.F("code"), name="speaker_code"
            ),
        ),
        migrations.AddConstraint(
            model_name="fetch",
            constraint=models.UniqueConstraint(
                models.F("corpus"), models.F("service"), name="fetch_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="ask",
            constraint=models.UniqueConstraint(
                models.F("fetch"), models.F("step"), models.F("subject"), name="ask_once"
            ),
        ),
        migrations.AddIndex(
            model_name="groupmember",
            index=models.Index(
                models.F("corpus"), models.F("group"), models.F("speaker"), name="group_members"
            ),
        ),
        migrations.AddIndex(
            model_name="groupmember",
            index=models.Index(models.F("speaker"), models.F("group"), name="speaker_groups"),
        ),
        migrations.AddIndex(
            model_name="recordkey",
            index=models.Index(models.F("key"), models.F("record"), name="record_by_key"),
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(
                models.F("corpus"), models.F("version"), name="release_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="releasefile",
            constraint=models.UniqueConstraint(
                models.F("release"), models.F("name"), name="release_file"
            ),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(
                models.F("speaker"),
                condition=models.Q(("speaker__isnull", False)),
                name="record_speaker",
            ),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(models.F("corpus"), models.F("name"), name="tally_name"),
        ),
        migrations.AddIndex(
            model_name="conflict",
            index=models.Index(
                models.F("corpus"), models.F("state"), models.F("id"), name="conflict_list"
            ),
        ),
        migrations.AddIndex(
            model_name="conflict",
            index=models.Index(
                fields=["corpus", "state", "-priority", "id", "speaker"], name="conflict_queue"
            ),
        ),
        migrations.AddIndex(
            model_name="conflict",
            index=models.Index(
                fields=["corpus", "state", "kind", "-priority", "id", "speaker", "ages_withheld"],
                name="conflict_kind_queue",
            ),
        ),
        migrations.AddConstraint(
            model_name="conflict",
            constraint=models.UniqueConstraint(
                models.F("speaker"), models.F("topic"), name="conflict_topic"
            ),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(
                models.F("video"), condition=models.Q(("video__isnull", False)), name="claim_video"
            ),
        ),
        migrations.AddConstraint(
            model_name="appearance",
            constraint=models.UniqueConstraint(
                models.F("speaker"), models.F("video"), name="appearance_once"
            ),
        ),
        migrations.AddIndex(
            model_name="agelabel",
            index=models.Index(
                models.F("speaker"),
                models.F("age"),
                models.F("tier"),
                condition=models.Q(("age__isnull", False)),
                name="age_known",
            ),
        ),
        migrations.AddIndex(
            model_name="vote",
            index=models.Index(
                models.F("speaker"),
                models.F("source"),
                models.F("field"),
                models.F("value"),
                models.F("verdict"),
                models.F("review"),
                name="vote_of_speaker",
            ),
        ),
    ]

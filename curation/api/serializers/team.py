from django.contrib.auth.models import User
from rest_framework import serializers as s

from curation.api.serializers.shapes import one_of, shape, text
from curation.models import Event, Invitation, Role, Token
from curation.team.roles import role_of


class MemberSerializer(s.ModelSerializer[User]):
    role = s.SerializerMethodField()
    active = s.BooleanField(source="is_active")

    class Meta:
        model = User
        fields = ("id", "username", "role", "active", "last_login")

    def get_role(self, user: User) -> str:
        return role_of(user).value


class InvitationSerializer(s.ModelSerializer[Invitation]):
    invited_by = s.CharField(source="invited_by.username")

    class Meta:
        model = Invitation
        fields = ("id", "role", "invited_by", "expires_at")


class TokenSerializer(s.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = ("id", "name", "created_at")


class EventSerializer(s.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = ("id", "username", "summary", "created_at")


def _password() -> s.CharField:
    about = "Your own. A token needs it; a browser's session does not."
    return text(about, default="", trim_whitespace=False)


MemberChange = shape(
    "MemberChange", role=one_of(Role, required=False), active=s.BooleanField(required=False)
)
Proof = shape("Proof", password=_password())
NewInvitation = shape("NewInvitation", role=one_of(Role), password=_password())
NewToken = shape("NewToken", name=text(default=""), password=_password())
NewPassword = shape(
    "NewPassword",
    password=s.CharField(trim_whitespace=False),
    new_password=s.CharField(trim_whitespace=False),
)
SecretLink = shape("SecretLink", link=text("It works once, and cannot be shown again."))
Secret = shape("Secret", id=s.IntegerField(), name=text(), secret=text("It is shown only now."))

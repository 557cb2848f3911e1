"""Accounts, invitations and tokens. What hashes a password is slow on purpose, and has no goal."""

from dataclasses import replace

from benchmarks.scene import PASSWORD, Scene


def by_page(scene: Scene) -> None:
    member = scene.invite("by-page")
    hashing = replace(member, has_goal=False)
    url = f"/team/{member.read('/account/me/')['id']}/"
    for _ in scene.repeats():
        scene.post(url, role="viewer", active="on")
        invited = scene.post("/team/invitations/", role="viewer")
        scene.post(invited.find(r"/team/invitations/\d+/revoke/"))
        scene.post(scene.post("/account/tokens/", name="a").find(r"/account/tokens/\d+/revoke/"))
    member.post("/logout/")
    hashing.post("/login/", username="by-page", password=PASSWORD)
    twice = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    hashing.post("/account/", old_password=PASSWORD, **twice)
    link = scene.noting("reset").post(url, reset="").find(r"/reset/[\w-]+/[\w-]+/")
    hashing.post(member.get(link).location, **twice)


def by_api(scene: Scene) -> None:
    member = scene.invite("by-api")
    url = f"/team/{member.read('/account/me/')['id']}/"
    for _ in scene.repeats():
        scene.api(url, "PATCH", role="viewer")
        scene.api("/invitations/", role="viewer")
        scene.api(f"/invitations/{scene.read('/invitations/')['results'][0]['id']}/", "DELETE")
        scene.api(f"/tokens/{scene.api('/tokens/', name='a')['id']}/", "DELETE")
    hashing = replace(member, has_goal=False)
    hashing.api("/account/password/", password=PASSWORD, new_password=PASSWORD)
    scene.api(f"{url}reset/")

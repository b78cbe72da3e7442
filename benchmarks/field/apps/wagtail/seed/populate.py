"""Creates the database of a town council's site."""

import django

django.setup()

from django.contrib.auth.models import Group, User
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.db import transaction
from django.utils.text import slugify
from news.models import Article, Contact, Section
from wagtail.contrib.redirects.models import Redirect
from wagtail.documents.models import Document
from wagtail.models import Collection, Page, Site
from wagtail.users.models import UserProfile

PLACES = ["Ashgrove", "Bankside", "Castle Hill", "Dockyard", "Elm Park", "Ferry Road"]
PEOPLE = [f"{first} {last}" for first in ["Ana", "Ben", "Chloe", "Dev", "Erin", "Farid"] for last in ["Lee", "Leeson", "Novak", "Okafor"]]


def publish(parent, page):
    parent.add_child(instance=page)
    page.save_revision().publish()
    return page


call_command("makemigrations", "news", verbosity=0)
call_command("migrate", verbosity=0)

with transaction.atomic():
    admin = User.objects.create_superuser("admin", "admin@example.org", "harbour-admin-1", first_name="Morgan", last_name="Reid")
    UserProfile.get_for_user(admin)
    for name in ["Authors", "Translators"]:
        Group.objects.create(name=name)
    for number, name in enumerate(PEOPLE):
        first, last = name.split()
        login = f"{first}.{last}".lower()
        user = User.objects.create_user(login, f"{login}@example.org", f"tide-{first.lower()}-42", first_name=first, last_name=last)
        user.groups.add(Group.objects.get(name="Editors"))
        Contact.objects.create(name=name, team=["Housing", "Parks", "Planning", "Transport"][number % 4], phone=f"01632 960{100 + number * 37}")

    Page.objects.get(depth=2).delete()
    home = publish(Page.get_first_root_node(), Section(title="Home"))
    Site.objects.create(hostname="127.0.0.1", root_page=home, is_default_site=True, site_name="Harbour Council")
    # The tasks start at these sections by id: News is 4, Events 5 and Archive 6.
    news, events, archive = [publish(home, Section(title=title)) for title in ["News", "Events", "Archive"]]
    for section, topics in [(news, ["library", "library hours", "roadworks", "roadworks update"]), (events, ["market", "market day"])]:
        for title in [f"{place} {topic}" for place in PLACES for topic in topics]:
            publish(section, Article(title=title, summary=f"The latest on {title}", body="<p>Details will follow.</p>"))

    for name in ["Forms", "Minutes", "Minutes archive"]:
        Collection.get_first_root_node().add_child(name=name)
    for place in PLACES:
        for topic in ["budget", "budget draft", "map", "survey"]:
            title = f"{place} {topic}"
            Document.objects.create(title=title, file=ContentFile(title, name=f"{slugify(title)}.txt"))
        for path in ["parking", "parking-permits"]:
            Redirect.add_redirect(f"/{slugify(place)}/{path}", f"https://example.org/{path}/{slugify(place)}")

call_command("update_index", verbosity=0)

from django.db import models
from wagtail.admin.panels import FieldPanel
from wagtail.fields import RichTextField
from wagtail.models import Page
from wagtail.search import index
from wagtail.snippets.models import register_snippet


class Section(Page):
    template = "page.html"
    parent_page_types = ["wagtailcore.Page", "Section"]


class Article(Page):
    template = "page.html"
    parent_page_types = ["Section"]

    summary = models.CharField(max_length=200, blank=True)
    body = RichTextField(blank=True)

    content_panels = Page.content_panels + [FieldPanel("summary"), FieldPanel("body")]


@register_snippet
class Contact(index.Indexed, models.Model):
    name = models.CharField(max_length=100)
    team = models.CharField(max_length=20, choices=[(team, team) for team in ["Housing", "Parks", "Planning", "Transport"]])
    phone = models.CharField(max_length=30, blank=True)

    search_fields = [index.SearchField("name"), index.AutocompleteField("name")]

    class Meta:
        ordering = ["name"]

    def __str__(self):
        return self.name

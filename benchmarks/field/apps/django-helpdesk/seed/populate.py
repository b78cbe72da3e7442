"""The repairs desk of a block of flats."""

from datetime import datetime, timedelta, timezone

import django
from django.core.management import call_command

django.setup()
call_command("migrate", verbosity=0)

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from helpdesk.models import FollowUpAttachment, IgnoreEmail, Queue, Ticket

STAFF = ["ingrid", "kofi", "lucia", "marek", "noor", "oscar"]
QUEUES = ["Carpentry", "Cleaning", "Electrics", "Grounds", "Heating", "Plumbing"]
# Title, queue, priority, owner and tenant.
TICKETS = [
    ("Kitchen tap drips", "Plumbing", 4, "kofi", "abbott"),
    ("Radiator stays cold", "Heating", 2, "lucia", "baptiste"),
    ("Stairwell light is out", "Electrics", 3, "marek", "castillo"),
    ("Wardrobe door hangs loose", "Carpentry", 5, "noor", "dunmore"),
    ("Hedge blocks the footpath", "Grounds", 4, "oscar", "eriksen"),
    ("Graffiti in the lift", "Cleaning", 3, None, "farouk"),
    ("Shower drains slowly", "Plumbing", 3, "kofi", "gallo"),
    ("Boiler loses pressure", "Heating", 1, "ingrid", "haddad"),
    ("Intercom buzzes all night", "Electrics", 2, "marek", "iwata"),
    ("Sash window will not shut", "Carpentry", 2, "noor", "jansen"),
    ("Gate latch is rusted", "Grounds", 4, None, "kowalski"),
    ("Bin store smells", "Cleaning", 3, "oscar", "lindqvist"),
    ("Toilet cistern keeps filling", "Plumbing", 3, "ingrid", "moreau"),
    ("Thermostat shows an error", "Heating", 3, "lucia", "novak"),
    ("Socket sparks in the hall", "Electrics", 1, "marek", "okoye"),
    ("Floorboard is cracked", "Carpentry", 3, None, "petrov"),
    ("Gutter overflows", "Grounds", 2, "oscar", "quigley"),
    ("Carpet is stained on the landing", "Cleaning", 5, "noor", "rahman"),
    ("Damp patch under the sink", "Plumbing", 2, "kofi", "silva"),
    ("Pipes knock at dawn", "Heating", 4, "lucia", "tanaka"),
    ("Smoke alarm chirps", "Electrics", 2, "ingrid", "ulrich"),
    ("Banister wobbles", "Carpentry", 1, "noor", "varga"),
    ("Moss on the front steps", "Grounds", 3, "oscar", "whitlock"),
    ("Skylight needs a wash", "Cleaning", 5, "kofi", "yilmaz"),
    ("Stopcock is stiff", "Plumbing", 4, "kofi", "zeller"),
    ("Washer hose leaks", "Plumbing", 2, "kofi", "abbott"),
    ("Fuse trips on the top floor", "Electrics", 2, "marek", "gallo"),
    ("Letterbox flap is missing", "Carpentry", 5, "noor", "novak"),
]
STATUSES = {25: Ticket.RESOLVED_STATUS, 26: Ticket.CLOSED_STATUS, 27: Ticket.CLOSED_STATUS, 28: Ticket.RESOLVED_STATUS}
# These have the tenant's email attached.
FORWARDED = [2, 5, 8, 12, 17, 22]
IGNORED = {"Parcel notices": "tracking@parcels.example", "Trade offers": "*@offers.example"}
FIRST_DAY = datetime(2024, 3, 1, 9, tzinfo=timezone.utc)

users = {name: User.objects.create_superuser(name, f"{name}@example.com", f"brass-key-{name}") for name in STAFF}
for user in users.values():
    user.usersettings_helpdesk.tickets_per_page = 10
    user.usersettings_helpdesk.save()

queues = {title: Queue.objects.create(title=title, slug=title.lower()) for title in QUEUES}

for number, (title, queue, priority, owner, tenant) in enumerate(TICKETS, 1):
    ticket = Ticket.objects.create(
        title=title,
        queue=queues[queue],
        priority=priority,
        status=STATUSES.get(number, Ticket.OPEN_STATUS),
        assigned_to=users.get(owner),
        submitter_email=f"{tenant}@example.org",
        description=f"Reported from flat {100 + number}.",
    )
    opened = FIRST_DAY + timedelta(days=number)
    followup = ticket.followup_set.create(title="Ticket Opened", date=opened, public=True)
    # Saving a ticket stamps it with the present time.
    Ticket.objects.filter(id=ticket.id).update(created=opened, modified=opened)
    if number in FORWARDED:
        message = ContentFile(f"Subject: {title}\n\nPlease send someone.\n".encode(), f"{tenant}.eml")
        FollowUpAttachment.objects.create(followup=followup, file=message, filename=message.name)

for name, address in IGNORED.items():
    IgnoreEmail.objects.create(name=name, email_address=address)

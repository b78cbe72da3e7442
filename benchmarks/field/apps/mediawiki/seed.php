<?php
// Fills a laboratory's wiki.
require getenv('MW_INSTALL_PATH') . '/maintenance/Maintenance.php';

use MediaWiki\MediaWikiServices;

class Seed extends Maintenance
{
    public function execute()
    {
        foreach (['Ana', 'Ben', 'Chloe', 'Dev'] as $first) {
            foreach (['Lee', 'Leeson', 'Novak'] as $last) {
                $user = User::createNew("$first $last");
                $password = 'bench-' . strtolower($first) . '-4217';
                $user->changeAuthenticationData(['username' => $user->getName(), 'password' => $password, 'retype' => $password]);
            }
        }

        $admin = User::newFromName('Admin');
        $admin->setRealName('Morgan');
        $admin->saveSettings();
        $instruments = ['Autoclave', 'Balance', 'Centrifuge', 'Freezer', 'Fume hood', 'Incubator', 'Laser', 'Microscope', 'Oven', 'Pipette', 'Shaker', 'Spectrometer'];
        $table = "{| class=\"wikitable sortable\"\n! Instrument !! Room !! Units\n";
        foreach ($instruments as $index => $name) {
            [$room, $serial, $units] = ['B' . (101 + $index * 3), 'SN-' . (48210 + $index * 317), $index * 5 % 7 + 1];
            $this->write($name, "* Room: $room\n* Serial number: $serial\n* Units: $units\n\n== Booking ==\nAsk the lab manager.\n\n[[Category:Instruments]]");
            foreach (['manual', 'manual (old)', 'safety', 'service log'] as $topic) {
                $this->write("$name $topic", "Notes on the [[$name]].");
            }
            foreach ([$name, "$name manual"] as $watched) {
                MediaWikiServices::getInstance()->getWatchlistManager()->addWatch($admin, Title::newFromText($watched));
            }
            $table .= "|-\n| [[$name]] || $room || $units\n";
        }
        $this->write('Inventory', "$table|}");
        $this->write('Category:Instruments', 'Everything that can be booked.');
        $this->write('User:Admin/print.css', 'body { margin: 0; }');
        $this->write('Main Page', 'Welcome to the lab. See the [[Inventory]], or [[Special:AllPages|all pages]].');
    }

    private function write(string $name, string $text): void
    {
        $page = MediaWikiServices::getInstance()->getWikiPageFactory()->newFromTitle(Title::newFromText($name));
        $page->doUserEditContent(ContentHandler::makeContent($text, $page->getTitle()), User::newFromName('Ana Lee'), 'First version');
    }
}

$maintClass = Seed::class;
require RUN_MAINTENANCE_IF_MAIN;

<?php
// Writes the museum's pages, with their history and search index, and a few files.
define('NOSESSION', true);
require 'inc/init.php';
$INPUT->server->set('REMOTE_USER', 'maren');

$rooms = ['Lighthouse', 'Shipyard', 'Charts', 'Ropewalk', 'Lifeboats', 'Fishing', 'Signals', 'Knots'];
foreach (['First draft' => '9:00', 'Summer hours' => '8:30', 'Winter hours' => '10:00'] as $summary => $opens) {
    foreach ($rooms as $index => $room) {
        $floor = $index % 3 + 1;
        $text = "====== $room ======\n\nThe $room room is on floor $floor.\n\n"
            . "===== Hours =====\n\nOpens at $opens.\n\n"
            . "===== Cleaning =====\n\nDusted on Mondays.\n\n"
            . "===== Access =====\n\nAsk at the desk for the key.";
        saveWikiText(cleanID("rooms:$room"), $text, $summary);
    }
    // Two revisions of a page cannot share a second.
    sleep(1);
}

$pages = [
    'start' => "====== Staff handbook ======\n\n  * [[tickets|Ticket prices]]\n  * [[rooms:lighthouse|The Lighthouse room]]",
    'tickets' => "====== Ticket prices ======\n\n^ Ticket ^ Price ^\n| Adult | 12 |\n| Child | 5 |\n| Student | 8 |\n| Family | 28 |",
];
foreach (['Regatta', 'Lantern walk', 'Shanty night', 'Boat show', 'Quiz', 'Book sale', 'Open day', 'Film club'] as $event) {
    $pages[cleanID("events:$event")] = "====== $event ======\n\nVolunteers are welcome.";
}
foreach (['Loans', 'Refunds', 'Photography', 'Donations', 'Evacuation', 'Parking'] as $policy) {
    $pages[cleanID("policies:$policy")] = "====== $policy ======\n\nThe trustees review this each spring.";
}
foreach ($pages as $id => $text) {
    saveWikiText($id, $text, 'First draft');
}

foreach ([...array_map(fn ($room) => cleanID("rooms:$room"), $rooms), ...array_keys($pages)] as $ID) {
    idx_addPage($ID);
    // A revision is known by its file's time, and a copy could round a fraction of a second up.
    touch(wikiFN($ID), filemtime(wikiFN($ID)));
}

foreach (['rooms:floor-plan.txt', 'events:calendar.csv', 'policies:insurance.txt'] as $id) {
    io_saveFile(mediaFN($id), "Last year's copy\n");
}

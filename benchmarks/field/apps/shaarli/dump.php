<?php
// Prints Shaarli's data as JSON. It is stored as serialized PHP objects.
require 'autoload.php';
require 'application/Utils.php';

$conf = new Shaarli\Config\ConfigManager();
$bookmarks = [];
foreach ((new Shaarli\Bookmark\BookmarkIO($conf))->read() as $bookmark) {
    $bookmarks[$bookmark->getId()] = [
        'title' => $bookmark->getTitle(),
        // A note's URL is made from the time.
        'url' => $bookmark->isNote() ? '' : $bookmark->getUrl(),
        'description' => $bookmark->getDescription(),
        'tags' => array_values($bookmark->getTags()),
        'private' => $bookmark->isPrivate(),
        'pinned' => $bookmark->isSticky(),
    ];
}
ksort($bookmarks);

$settings = [];
foreach (['general', 'privacy', 'security', 'feed', 'updates', 'api', 'thumbnails', 'translation'] as $section) {
    foreach ($conf->get($section) as $key => $value) {
        $settings["$section.$key"] = $value;
    }
}
foreach (['formatter', 'resource.theme', 'credentials.hash'] as $key) {
    $settings[$key] = $conf->get($key);
}
echo json_encode(['bookmarks' => array_values($bookmarks), 'settings' => $settings]);

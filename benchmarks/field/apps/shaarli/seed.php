<?php
// Creates a team's shared bookmarks.
require 'autoload.php';
require 'application/Utils.php';
require 'application/bookmark/LinkUtils.php';
require 'application/http/UrlUtils.php';

use Shaarli\Bookmark\{Bookmark, BookmarkArray, BookmarkIO};

$conf = new Shaarli\Config\ConfigManager();
foreach ([
    'credentials.login' => 'robin',
    'credentials.salt' => 'salt',
    'credentials.hash' => sha1('shelf-of-links-1' . 'robin' . 'salt'),
    'general.title' => 'Team bookmarks',
    'general.timezone' => 'Europe/London',
    'general.enable_async_metadata' => false,
    'translation.language' => 'en',
    'updates.check_updates' => false,
    'thumbnails.mode' => 'none',
    'api.enabled' => false,
    'api.secret' => 'unused',
] as $key => $value) {
    $conf->set($key, $value);
}

$kinds = [
    'guide' => ['docs', 'How to get started with'],
    'guide for admins' => ['docs-admin', 'How to run'],
    'release notes' => ['releases', 'What is new in'],
    'cheat sheet' => ['reference', 'One page on'],
    'forum' => ['community', 'Where to ask about'],
];
$bookmarks = new BookmarkArray();
foreach (['Postgres', 'Redis', 'Nginx', 'Docker', 'Python', 'Rust', 'Java', 'JavaScript', 'Git', 'Linux'] as $topic) {
    foreach ($kinds as $kind => [$tag, $description]) {
        $id = count($bookmarks);
        $bookmarks[$id] = (new Bookmark())
            ->setCreated(new DateTime("2024-01-08 09:30 +$id days"))
            ->setId($id)
            ->setTitle("$topic $kind")
            ->setUrl('https://' . strtolower($topic) . '.example.org/' . str_replace(' ', '-', $kind))
            ->setDescription("$description $topic")
            ->setTags([strtolower($topic), $tag])
            ->setPrivate($id % 7 === 3);
    }
}
$bookmarks->reorder();
(new BookmarkIO($conf))->write($bookmarks);

// Saved paths would lead each copy back to the seed's files.
$conf->remove('resource');
$conf->write(true);

<?php
// Prints DokuWiki's data as JSON. It is stored in plain files, and its settings as PHP.
$state = getenv('DOKUWIKI_STATE');

/** The paths of the files under a folder that end in `$suffix`, by their wiki ids. */
function filesById(string $folder, string $suffix = ''): array
{
    $files = [];
    foreach (new RecursiveIteratorIterator(new RecursiveDirectoryIterator($folder, FilesystemIterator::SKIP_DOTS)) as $path => $_) {
        if (str_ends_with($path, $suffix)) {
            $files[strtr(substr($path, strlen($folder) + 1, -strlen($suffix) ?: null), '/', ':')] = $path;
        }
    }
    return $files;
}

function records(string $file, string $separator): array
{
    $lines = preg_grep('/^[^#]/', file($file, FILE_IGNORE_NEW_LINES));
    return array_map(fn ($line) => explode($separator, $line), array_values($lines));
}

$pages = array_map('file_get_contents', filesById("$state/data/pages", '.txt'));
$media = array_map('file_get_contents', filesById("$state/data/media"));
$summaries = array_map(fn ($file) => array_column(records($file, "\t"), 5), filesById("$state/data/meta", '.changes'));
// These two logs repeat the others.
unset($summaries['_dokuwiki'], $summaries['_media']);

$users = [];
foreach (records("$state/conf/users.auth.php", ':') as [$login, $passwordHash, $name, $email, $groups]) {
    $users[$login] = compact('passwordHash', 'name', 'email') + ['groups' => explode(',', $groups)];
}
ksort($users);

$rules = [];
foreach (records("$state/conf/acl.auth.php", "\t") as [$scope, $subject, $level]) {
    $rules["$scope $subject"] = (int) $level;
}

foreach (['dokuwiki', 'local', 'local.protected'] as $name) {
    require "$state/conf/$name.php";
}
unset($conf['savedir']);
// The settings page writes some numbers as text.
array_walk_recursive($conf, fn (&$value) => $value = (string) $value);
$settings = $conf;

echo json_encode(compact('pages', 'summaries', 'media', 'users', 'rules', 'settings'));

<?php
// Writes the settings, accounts and access rules of a museum's staff wiki.
$folder = getenv('DOKUWIKI_STATE') . '/conf';

file_put_contents("$folder/local.php", <<<'PHP'
<?php
$conf['title'] = 'Harbour Museum';
$conf['tagline'] = 'Staff handbook';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
PHP);

// The settings page cannot change these. With no salt, a password's hash can be foretold.
file_put_contents("$folder/local.protected.php", <<<'PHP'
<?php
$conf['savedir'] = getenv('DOKUWIKI_STATE') . '/data';
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
$conf['passcrypt'] = 'sha1';
PHP);

// DokuWiki's own installer turns these off too.
file_put_contents("$folder/plugins.local.php", <<<'PHP'
<?php
$plugins['authad'] = 0;
$plugins['authldap'] = 0;
$plugins['authpdo'] = 0;
PHP);

file_put_contents("$folder/mime.local.conf", "txt text/plain\ncsv text/csv\n");
file_put_contents("$folder/acl.auth.php", "*\t@ALL\t1\n*\t@user\t2\nrooms:*\t@curators\t8\n");

$teams = ['curators', 'guides', 'retail', 'workshop', 'library', 'volunteers'];
$users = ['maren:' . sha1('tide-table-maren') . ':Maren Holt:maren@museum.example:admin,user'];
foreach (['Ada', 'Bruno', 'Carmen', 'Dev', 'Elin', 'Farid', 'Greta', 'Hugo', 'Ines', 'Jonas', 'Kaito'] as $first) {
    foreach (['Berg', 'Berger', 'Okafor', 'Quinn'] as $last) {
        $login = strtolower($first[0] . $last);
        $team = $teams[count($users) % count($teams)];
        $users[] = "$login:" . sha1("tide-table-$login") . ":$first $last:" . strtolower("$first.$last") . "@museum.example:user,$team";
    }
}
file_put_contents("$folder/users.auth.php", implode("\n", $users) . "\n");

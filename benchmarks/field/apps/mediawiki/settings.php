<?php
$state = getenv('WIKI_STATE');

$wgSitename = 'Lab Wiki';
$wgServer = 'http://127.0.0.1:' . ($_SERVER['SERVER_PORT'] ?? 80);
$wgScriptPath = '';
$wgUsePathInfo = false;
$wgLogos = ['1x' => '/resources/assets/change-your-logo.svg'];
$wgSecretKey = str_repeat('0f', 32);
$wgLocaltimezone = 'UTC';

$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = $state;
// Sessions and rendered pages have a file of their own, so that writing them does not wait for the wiki's lock.
$wgObjectCaches[CACHE_DB] = [
    'class' => SqlBagOStuff::class,
    'server' => [
        'type' => 'sqlite',
        'dbname' => 'wikicache',
        'tablePrefix' => '',
        'dbDirectory' => $state,
        'variables' => ['synchronous' => 'NORMAL'],
        'trxMode' => 'IMMEDIATE',
        'flags' => 0,
    ],
];
$wgObjectCaches['db-replicated'] = $wgObjectCaches[CACHE_DB];
$wgResourceLoaderUseObjectCacheForDeps = true;
// A cache in the server's memory would outlive a reset of the database.
$wgMainCacheType = CACHE_NONE;
$wgCacheDirectory = getenv('WIKI_MESSAGES');
$wgLocalisationCacheConf['store'] = 'array';
// Jobs would write after a request has ended, and so during a reset.
$wgJobRunRate = 0;

$wgEnableEmail = false;
$wgPingback = false;
$wgRateLimits = [];
$wgPasswordAttemptThrottle = [];
$wgPasswordConfig['pbkdf2']['cost'] = '100';

$wgEnableUploads = true;
$wgUploadDirectory = "$state/uploads";
$wgFileExtensions = ['txt', 'csv'];
$wgVerifyMimeType = false;

$wgAllowUserCss = true;
// A page is watched only when a task asks for it.
foreach (['watchcreations', 'watchdefault', 'watchuploads'] as $option) {
    $wgDefaultUserOptions[$option] = 0;
}

$wgDefaultSkin = 'vector';
wfLoadSkin('Vector');
$wgExtensionDirectory = "$IP/extensions-core";
$wgExtensionAssetsPath = '/extensions-core';
wfLoadExtensions(['WikiEditor', 'CodeEditor', 'VisualEditor']);
$wgVisualEditorShowBetaWelcome = false;
$wgDefaultUserOptions['visualeditor-hideusered'] = 1;

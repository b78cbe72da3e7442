<?php
// The default for a parameter can be a constant, but not a call.
define('SHAARLI_STATE', getenv('SHAARLI_STATE'));

/* Damaged bytes rarely get past a JSON parser. This changes values and keeps the syntax whole. */
#pragma once

#include <glib.h>

/* Returns FALSE, and changes nothing, unless the text is a JSON object. */
gboolean clinic_fuzz_reshape(GString *text, GRand *random);

/* What is done with arbitrary bytes, both by libFuzzer and by the seeded tests. Each function
 * aborts where a reader breaks one of its promises. */
#pragma once

#include <glib.h>

/* Each returns whether the input was accepted. */
gboolean clinic_fuzz_report(const char *bytes, gsize length);
gboolean clinic_fuzz_clinfo(const char *bytes, gsize length);
gboolean clinic_fuzz_message(const char *bytes, gsize length);

/* A quick, repeatable stand-in for the fuzzers: each seed, damaged in many ways. */
#include "reshape.h"
#include "targets.h"

#include "../support/sandbox.h"

#include <string.h>

enum {
    ROUNDS = 120
};

typedef struct {
    const char *name;
    gboolean (*read)(const char *bytes, gsize length);
} Target;

static const char *const splinters[] = {
    "\n",   "\r", "\"",      "{",  "}",    "[",    "]",          ",",       ":",
    "null", "-1", "1e999",   "\\", "\xff", "\x1f", "\\u001b[2J", "\\ud800", "18446744073709551615",
    "<b>",  "0x", "<error ", " ",
};

static gsize place_in(const GString *text, GRand *random)
{
    return g_rand_int_range(random, 0, (gint32)text->len + 1);
}

static void damage(GString *text, GRand *random)
{
    gsize at = place_in(text, random);
    gsize wanted = g_rand_int_range(random, 1, 80);
    gsize length = MIN(wanted, text->len - at);
    g_autofree char *piece = g_strndup(text->str + at, length);
    const char *splinter = splinters[g_rand_int_range(random, 0, G_N_ELEMENTS(splinters))];

    switch (g_rand_int_range(random, 0, 8)) {
    case 0:
        g_string_truncate(text, at);
        break;
    case 1:
        g_string_erase(text, (gssize)at, (gssize)length);
        break;
    case 2:
        g_string_insert(text, (gssize)place_in(text, random), piece);
        break;
    case 3:
    case 4:
        g_string_insert(text, (gssize)at, splinter);
        break;
    default:
        /* Damage inside a value leaves the structure whole, and so reaches further. */
        at += strcspn(text->str + at, "0123456789");
        g_string_insert(text, (gssize)at, splinter);
    }
}

static void test_target(gconstpointer data)
{
    const Target *target = data;
    g_autofree char *seeds = clinic_test_source_file("tests/fuzz/seeds");
    g_autofree char *path = g_build_filename(seeds, target->name, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    guint accepted = 0, refused = 0;

    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_autofree char *seed = NULL;
        g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(name));

        g_assert_true(g_file_get_contents(file, &seed, NULL, NULL));
        g_assert_true(target->read(seed, strlen(seed)));
        for (int round = 0; round < ROUNDS; round++) {
            g_autoptr(GString) text = g_string_new(seed);

            for (int i = 0; i <= round % 3; i++)
                if (round % 2 || !clinic_fuzz_reshape(text, random))
                    damage(text, random);
            if (target->read(text->str, text->len))
                accepted++;
            else
                refused++;
        }
    }
    g_assert_cmpuint(accepted, >, 0);
    g_assert_cmpuint(refused, >, 0);
}

int main(int argc, char **argv)
{
    static const Target report = {"report", clinic_fuzz_report};
    static const Target clinfo = {"clinfo", clinic_fuzz_clinfo};
    static const Target message = {"message", clinic_fuzz_message};

    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/mutations/report", &report, test_target);
    g_test_add_data_func("/mutations/clinfo", &clinfo, test_target);
    g_test_add_data_func("/mutations/message", &message, test_target);
    return g_test_run();
}

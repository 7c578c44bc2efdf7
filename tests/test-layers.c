/* Includes run one way between the folders of src/. */
#include "support/run.h"

static const struct {
    const char *name;
    const char *const *may_use;
} layers[] = {
    {"model", CLINIC_WORDS("model")},
    {"worker", CLINIC_WORDS("worker", "model")},
    {"admin", CLINIC_WORDS("admin", "model")},
    {"collect", CLINIC_WORDS("collect", "model")},
    {"diagnose", CLINIC_WORDS("diagnose", "model")},
    {"report", CLINIC_WORDS("report", "diagnose", "model")},
    {"engine", CLINIC_WORDS("engine", "report", "diagnose", "collect", "model")},
    {"cli", CLINIC_WORDS("cli", "engine", "report", "diagnose", "model")},
    {"gui", CLINIC_WORDS("gui", "engine", "report", "diagnose", "model")},
};

static gboolean is_allowed(const char *layer, const char *header)
{
    g_auto(GStrv) parts = g_strsplit(header, "/", 2);

    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++)
        if (g_str_equal(layers[i].name, layer))
            return !parts[1] || g_strv_contains(layers[i].may_use, parts[0]);
    return FALSE;
}

/* Gives each match of a pattern in the sources as "./LAYER/FILE:MATCH". */
static char **search(const char *pattern)
{
    g_autoptr(ClinicSandbox) sandbox = clinic_sandbox_new();
    g_autofree char *sources = clinic_test_source_file("src");
    g_autoptr(ClinicRun) run = clinic_run_command(
        sandbox, NULL,
        CLINIC_WORDS("env", "-C", sources, "grep", "-rEo", "--include=*.[ch]", pattern, "."));

    clinic_assert_status(run, 0);
    return g_strsplit(g_strchomp(run->out), "\n", -1);
}

static void test_own_headers(void)
{
    g_auto(GStrv) lines = search("^# *include \"[^\"]+");

    for (char **line = lines; *line; line++) {
        g_auto(GStrv) path = g_strsplit(*line, "/", 3);

        if (!is_allowed(path[1], strchr(*line, '"') + 1))
            g_test_fail_printf("%s", *line);
    }
}

static void test_toolkit_headers(void)
{
    g_auto(GStrv) lines = search("^# *include <(gtk|gdk|adwaita)");

    for (char **line = lines; *line; line++)
        if (!g_str_has_prefix(*line, "./gui/"))
            g_test_fail_printf("%s", *line);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/own-headers", test_own_headers);
    g_test_add_func("/layers/toolkit-headers", test_toolkit_headers);
    return g_test_run();
}

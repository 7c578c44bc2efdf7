#include "report/redact/identifiers.h"

#include "model/knowledge.h"

#include <string.h>

#define HEX(count) "[0-9a-f]{" count "}"
#define START "(?<![0-9a-z])"
#define END "(?![0-9a-z])"
#define SERIAL_LABEL "(?:serial(?:[ _-]?(?:number|num|no))?|s/n|unique[ _-]?id|[ul]uid)"

/* clang-format off */
static const char pattern[] =
    HEX("8") "(?:-" HEX("4") "){3}-" HEX("12")
    /* NVIDIA accepts the start of a UUID, and ROCm has 16 digits. */
    "|" START "(?:GPU|MIG)-\\K" HEX("8,") "(?:-" HEX("1,12") ")*" END
    /* A machine id, or a UUID without its dashes */
    "|" START HEX("32") END
    /* A network card's address */
    "|" START HEX("2") "(?::" HEX("2") "){5}" END
    "|" SERIAL_LABEL "(?:\"? ?[:=] *\"?| (?=[0-9a-z-]{6}))\\K(?=[a-z-]*[0-9])[0-9a-z-]{4,}"
    "|/by-(?:id|uuid|partuuid)/\\K[0-9a-z_.:-]+";
/* clang-format on */

struct ClinicIdentifiers {
    GRegex *regex;
    GHashTable *numbers; /* From an identifier's digits to the number that stands for it */
};

ClinicIdentifiers *clinic_identifiers_new(void)
{
    ClinicIdentifiers *identifiers = g_new(ClinicIdentifiers, 1);

    identifiers->regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    identifiers->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return identifiers;
}

void clinic_identifiers_free(ClinicIdentifiers *identifiers)
{
    g_regex_unref(identifiers->regex);
    g_hash_table_unref(identifiers->numbers);
    g_free(identifiers);
}

/* Drivers that have no UUID give zeros, and that is worth seeing: they get number 0. */
static guint number_of(ClinicIdentifiers *identifiers, const char *identifier)
{
    g_autoptr(GString) digits = g_string_new(NULL);

    for (const char *at = identifier; *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(digits, g_ascii_tolower(*at));
    if (strspn(digits->str, "0") == digits->len)
        return 0;
    if (!g_hash_table_contains(identifiers->numbers, digits->str))
        g_hash_table_insert(identifiers->numbers, g_strdup(digits->str),
                            GUINT_TO_POINTER(g_hash_table_size(identifiers->numbers) + 1));
    return GPOINTER_TO_UINT(g_hash_table_lookup(identifiers->numbers, digits->str));
}

char *clinic_identifiers_replace(ClinicIdentifiers *identifiers, const char *identifier)
{
    guint number = number_of(identifiers, identifier);
    char *result = g_strdup(identifier);

    for (gsize i = strlen(result); i-- > 0;) {
        if (g_ascii_isalnum(result[i])) {
            result[i] = (char)('0' + number % 10);
            number /= 10;
        }
    }
    return result;
}

static gboolean replace_match(const GMatchInfo *match, GString *result, gpointer identifiers)
{
    g_autofree char *identifier = g_match_info_fetch(match, 0);
    g_autofree char *replacement = clinic_identifiers_replace(identifiers, identifier);

    g_string_append(result, replacement);
    return FALSE;
}

char *clinic_identifiers_redact(ClinicIdentifiers *identifiers, const char *text)
{
    char *result =
        g_regex_replace_eval(identifiers->regex, text, -1, 0, 0, replace_match, identifiers, NULL);

    /* Text that could not be searched must not get out. */
    return result ? result : g_strdup("REDACTED");
}

char *clinic_kernel_arguments_redact(const char *arguments)
{
    g_auto(GStrv) private = g_key_file_get_string_list(clinic_knowledge_file("privacy"), "kernel",
                                                       "private-arguments", NULL, NULL);
    g_auto(GStrv) words = g_strsplit(arguments, " ", -1);

    for (char **word = words; *word; word++) {
        g_autofree char *name = g_strndup(*word, strcspn(*word, "="));

        if (strchr(*word, '=') && g_strv_contains((const char *const *)private, name)) {
            g_free(*word);
            *word = g_strconcat(name, "=REDACTED", NULL);
        }
    }
    return g_strjoinv(" ", words);
}

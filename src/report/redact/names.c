#include "report/redact/names.h"

#include "model/knowledge.h"
#include "model/text.h"

#include <string.h>

#define PERSON "USERNAME"
#define HOST "HOSTNAME"

/* Patterns work on bytes. Characters from 0xe2 on are quotation marks and the like. */
#define LETTER "(?:[0-9a-z_]|[\\xc3-\\xe1\\xe3-\\xf4][\\x80-\\xbf]+)"
#define NAME LETTER "++(?:[.-]" LETTER "++){0,8}"
#define HOME_FOLDER "/(?:home|users|run/media)/"
#define SHARED_FOLDER "/(?:tmp|scratch|data|media|mnt|work|srv|nfs)/"
#define LABEL "\\b(?:user|username|logname|login|account|owner|host|hostname)"
#define QUOTE "(?:['\"`]|\\xe2\\x80[\\x98\\x9c])?"

static const char home_pattern[] = HOME_FOLDER "\\K" NAME;
static const char place_pattern[] =
    "(?:" HOME_FOLDER "|" SHARED_FOLDER "|~|@|" LABEL "(?:[=:] ?| )" QUOTE "|uid=[0-9]+\\()\\K" NAME
    "|(?<![0-9a-z_.-])" NAME "(?=@)";

enum {
    MIN_DISTINCTIVE = 3,
    MAX_NAME = 255
};

struct ClinicNames {
    GHashTable *people; /* From a name in lower case to its stand-in */
    GHashTable *hosts;  /* Likewise */
    GHashTable *homes;  /* From a folder to its stand-in */
    GHashTable *services;
    GHashTable *words; /* The ordinary ones, in lower case */
    gsize longest;
    GRegex *home_regex;
    GRegex *place_regex;
};

static GHashTable *table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void add_known_words(ClinicNames *names)
{
    GKeyFile *privacy = clinic_knowledge_file("privacy");
    g_auto(GStrv) services =
        g_key_file_get_string_list(privacy, "accounts", "services", NULL, NULL);
    g_auto(GStrv) lists = g_key_file_get_keys(privacy, "words", NULL, NULL);

    for (char **service = services; *service; service++)
        clinic_names_add_service(names, *service);
    for (char **list = lists; *list; list++) {
        g_autofree char *words = g_key_file_get_value(privacy, "words", *list, NULL);

        clinic_names_add_words(names, words);
    }
    CLINIC_EACH(const ClinicRuntime, runtime, clinic_runtimes()) {
        clinic_names_add_words(names, runtime->id);
        clinic_names_add_words(names, runtime->icd_file);
        for (char **folder = runtime->folders; *folder; folder++)
            clinic_names_add_words(names, *folder);
    }
}

ClinicNames *clinic_names_new(void)
{
    ClinicNames *names = g_new0(ClinicNames, 1);

    names->people = table_new();
    names->hosts = table_new();
    names->homes = table_new();
    names->services = table_new();
    names->words = table_new();
    names->home_regex = g_regex_new(home_pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    names->place_regex = g_regex_new(place_pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    add_known_words(names);
    return names;
}

void clinic_names_free(ClinicNames *names)
{
    g_hash_table_unref(names->people);
    g_hash_table_unref(names->hosts);
    g_hash_table_unref(names->homes);
    g_hash_table_unref(names->services);
    g_hash_table_unref(names->words);
    g_regex_unref(names->home_regex);
    g_regex_unref(names->place_regex);
    g_free(names);
}

static const char *look_up(GHashTable *table, const char *name)
{
    g_autofree char *key = name ? g_ascii_strdown(name, -1) : NULL;

    return key ? g_hash_table_lookup(table, key) : NULL;
}

const char *clinic_names_person(const ClinicNames *names, const char *name)
{
    return look_up(names->people, name);
}

const char *clinic_names_host(const ClinicNames *names, const char *name)
{
    return look_up(names->hosts, name);
}

static void remember(ClinicNames *names, GHashTable *table, const char *name, const char *stand_in)
{
    if (look_up(table, name))
        return;
    g_hash_table_insert(table, g_ascii_strdown(name, -1), g_strdup(stand_in));
    names->longest = MIN(MAX(names->longest, strlen(name)), MAX_NAME);
}

void clinic_names_add_service(ClinicNames *names, const char *name)
{
    if (name)
        remember(names, names->services, name, name);
}

static gboolean is_number(const char *name)
{
    return !name[strspn(name, G_CSET_DIGITS)];
}

void clinic_names_add_person(ClinicNames *names, const char *name, const char *home)
{
    if (!name || is_number(name) || g_str_has_prefix(name, PERSON) ||
        look_up(names->services, name))
        return;

    guint count = g_hash_table_size(names->people);
    g_autofree char *stand_in = count ? g_strdup_printf(PERSON "%u", count + 1) : g_strdup(PERSON);

    remember(names, names->people, name, stand_in);
    if (!home || *home != '/')
        return;

    g_autofree char *folder = g_canonicalize_filename(home, NULL);

    /* Containers set HOME to / or /tmp, which is nobody's own. */
    if (strchr(folder + 1, '/') || g_str_equal(folder + 1, name))
        remember(names, names->homes, folder, clinic_names_person(names, name));
}

void clinic_names_add_host(ClinicNames *names, const char *name)
{
    if (!name || !*name)
        return;

    g_autofree char *first_label = g_strndup(name, strcspn(name, "."));

    remember(names, names->hosts, name, HOST);
    remember(names, names->hosts, first_label, HOST);
}

void clinic_names_add_from_paths(ClinicNames *names, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;

    g_regex_match(names->home_regex, text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);

        clinic_names_add_person(names, name, NULL);
    }
}

void clinic_names_add_words(ClinicNames *names, const char *text)
{
    static const char letters[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS;

    for (const char *at = text; at && *at;) {
        gsize length = strspn(at, letters);

        if (length)
            g_hash_table_insert(names->words, g_ascii_strdown(at, (gssize)length), NULL);
        at += MAX(length, 1);
    }
}

static const char *stand_in_for(const ClinicNames *names, const char *name)
{
    const char *person = clinic_names_person(names, name);

    return person ? person : clinic_names_host(names, name);
}

static const char *stand_in_for_distinctive(const ClinicNames *names, const char *name)
{
    g_autofree char *key = g_ascii_strdown(name, -1);

    if (strlen(key) < MIN_DISTINCTIVE || is_number(key) || g_hash_table_contains(names->words, key))
        return NULL;
    return stand_in_for(names, key);
}

static gboolean is_boundary(const char *text, const char *at)
{
    return at == text || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(*at);
}

/* Appends what stands for the longest home folder or distinctive name at `at`, and gives the
 * length of that; or 0. */
static gsize replace_at(const ClinicNames *names, const char *text, const char *at, GString *result)
{
    gboolean path = *at == '/' && (at == text || !g_ascii_isalnum(at[-1]));

    for (gsize length = strnlen(at, names->longest); length > 0; length--) {
        if (!is_boundary(text, at + length))
            continue;

        g_autofree char *part = g_strndup(at, length);
        gboolean whole_folder = path && at[length] != '-' && at[length] != '_';
        const char *stand_in =
            whole_folder ? look_up(names->homes, part) : stand_in_for_distinctive(names, part);

        if (stand_in) {
            g_string_append_printf(result, "%s%s", whole_folder ? "/home/" : "", stand_in);
            return length;
        }
    }
    return 0;
}

static gboolean replace_in_place(const GMatchInfo *match, GString *result, gpointer names)
{
    g_autofree char *name = g_match_info_fetch(match, 0);
    gsize length = strnlen(name, MAX_NAME);

    /* As in /tmp/video-cache, or a host with its domain. */
    for (; length > 0; length--) {
        g_autofree char *part = g_strndup(name, length);
        const char *stand_in = is_boundary(name, name + length) ? stand_in_for(names, part) : NULL;

        if (stand_in) {
            g_string_append(result, stand_in);
            break;
        }
    }
    g_string_append(result, name + length);
    return FALSE;
}

char *clinic_names_redact(const ClinicNames *names, const char *text)
{
    g_autoptr(GString) words = g_string_new(NULL);

    for (const char *at = text; *at;) {
        gsize replaced = is_boundary(text, at) ? replace_at(names, text, at, words) : 0;

        if (!replaced)
            g_string_append_c(words, *at);
        at += MAX(replaced, 1);
    }

    char *result = g_regex_replace_eval(names->place_regex, words->str, -1, 0, 0, replace_in_place,
                                        (gpointer)names, NULL);

    /* Text that could not be searched must not get out. */
    return result ? result : g_strdup("REDACTED");
}

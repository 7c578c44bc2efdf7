#include "report/redact.h"

#include "model/icd-text.h"
#include "model/text.h"
#include "report/redact/identifiers.h"
#include "report/redact/names.h"

#include <string.h>

/* Below this, distributions keep user and group ids for the system. */
#define FIRST_PERSONAL_ID 1000

typedef struct {
    ClinicNames *names;
    ClinicIdentifiers *identifiers;
    GHashTable *personal_groups; /* A person's own group, but not the system's "video" */
} Redactor;

static gboolean is_system_id(gint64 id)
{
    return id >= 0 && id < FIRST_PERSONAL_ID;
}

static gboolean is_service(const ClinicAccount *account)
{
    /* Older distributions, and machines that share files with macOS, number people from 500. */
    gboolean early_person = account->uid >= 500 && account->uid < 600 && account->home &&
                            g_str_has_prefix(account->home, "/home/");

    return account->uid == 0 || (account->service && !early_person);
}

static void learn_services(const Redactor *redactor, const ClinicSnapshot *view)
{
    if (is_service(view->account))
        clinic_names_add_service(redactor->names, view->account->name);
    CLINIC_EACH(const ClinicNode, node, view->nodes)
        if (is_system_id(node->uid) && node->uid != view->account->uid)
            clinic_names_add_service(redactor->names, node->owner);
}

/* Splits "user:ann:rw-". Gives NULL for an entry that names nobody. */
static GStrv split_acl_entry(const char *entry)
{
    g_auto(GStrv) parts = g_strsplit(entry, ":", 3);

    return g_strv_length(parts) == 3 && *parts[1] ? g_steal_pointer(&parts) : NULL;
}

static void learn_people(const Redactor *redactor, const ClinicSnapshot *view)
{
    clinic_names_add_host(redactor->names, view->system->host_name);
    clinic_names_add_person(redactor->names, view->account->name, view->account->home);
    clinic_names_add_person(redactor->names, view->account->sudo_user, NULL);
    CLINIC_EACH(const ClinicNode, node, view->nodes) {
        clinic_names_add_person(redactor->names, node->owner, NULL);
        CLINIC_EACH(const char, entry, node->acl) {
            g_auto(GStrv) parts = split_acl_entry(entry);

            if (parts && g_str_equal(parts[0], "user"))
                clinic_names_add_person(redactor->names, parts[1], NULL);
        }
    }
}

static void learn_group(const Redactor *redactor, const ClinicAccount *account, const char *name,
                        gint64 gid)
{
    if (is_system_id(gid) && gid != account->uid)
        clinic_names_add_words(redactor->names, name);
    else if (clinic_names_person(redactor->names, name))
        g_hash_table_add(redactor->personal_groups, g_strdup(name));
}

/* A machine may well be named after its processor, and an account after its distribution. */
static void learn_words(const Redactor *redactor, const ClinicSnapshot *view)
{
    ClinicNames *names = redactor->names;

    CLINIC_EACH(const ClinicGroup, group, view->account->groups)
        learn_group(redactor, view->account, group->name, group->gid);
    CLINIC_EACH(const ClinicNode, node, view->nodes) {
        learn_group(redactor, view->account, node->group, node->gid);
        clinic_names_add_words(names, node->path);
    }
    clinic_names_add_words(names, view->system->distribution);
    CLINIC_EACH(const char, id, view->system->distribution_ids)
        clinic_names_add_words(names, id);
    CLINIC_EACH(const ClinicGpu, gpu, view->gpus) {
        clinic_names_add_words(names, gpu->name);
        clinic_names_add_words(names, gpu->vendor);
        clinic_names_add_words(names, gpu->kernel_driver);
    }
    CLINIC_EACH(const ClinicDevice, device, view->devices) {
        clinic_names_add_words(names, device->name);
        clinic_names_add_words(names, device->platform);
    }
}

/* The bytes of an ICD file. GLib warns of a backslash at the end, which only damage puts there. */
static char *unescape(const char *content)
{
    return g_str_has_suffix(content, "\\") ? NULL : g_strcompress(content);
}

/* Diagnosis goes by these codes, so whoever is called "khr" or "hung" must not change them. */
static gboolean is_code(const ClinicRecordType *type, const char *name, const char *text)
{
    static const char *const fields[] = {"bus",         "call",           "file_type", "modules",
                                         "power_state", "runtime_status", "signal",    "test",
                                         "unit",        "unset",          "variable",  NULL};

    if (g_str_equal(name, "error"))
        return type != &clinic_loader_type;
    if (g_str_equal(name, "name"))
        return type == &clinic_setting_type || type == &clinic_sample_result_type;
    if (g_str_has_prefix(name, "CL_"))
        return g_ascii_strncasecmp(text, "cl_", strlen("cl_")) == 0;
    return g_strv_contains(fields, name);
}

static char *learn_from_text(const ClinicRecordType *type, const char *name, const char *text,
                             gpointer names)
{
    /* An escaped name would be learnt in part only. */
    g_autofree char *plain = type == &clinic_icd_type ? unescape(text) : NULL;

    clinic_names_add_from_paths(names, plain ? plain : text);
    if (is_code(type, name, text) && !strchr(text, '/'))
        clinic_names_add_words(names, text);
    return NULL;
}

static char *redact_text(const Redactor *redactor, const char *text)
{
    g_autofree char *anonymous = clinic_names_redact(redactor->names, text);

    return clinic_identifiers_redact(redactor->identifiers, anonymous);
}

static char *redact_user(const Redactor *redactor, const char *name)
{
    const char *stand_in = clinic_names_person(redactor->names, name);

    return g_strdup(stand_in ? stand_in : name);
}

static char *redact_group(const Redactor *redactor, const char *name)
{
    return g_hash_table_contains(redactor->personal_groups, name) ? redact_user(redactor, name)
                                                                  : redact_text(redactor, name);
}

static char *redact_host(const Redactor *redactor, const char *name)
{
    return g_strdup(clinic_names_host(redactor->names, name));
}

static char *redact_acl_entry(const Redactor *redactor, const char *entry)
{
    g_auto(GStrv) parts = split_acl_entry(entry);

    if (!parts)
        return redact_text(redactor, entry);

    g_autofree char *name =
        (g_str_equal(parts[0], "user") ? redact_user : redact_group)(redactor, parts[1]);

    return g_strjoin(":", parts[0], name, parts[2], NULL);
}

static char *redact_kernel_arguments(const Redactor *redactor, const char *arguments)
{
    g_autofree char *emptied = clinic_kernel_arguments_redact(arguments);

    return redact_text(redactor, emptied);
}

/* An escape such as \n would join the word after it. */
static char *redact_icd_content(const Redactor *redactor, const char *content)
{
    g_autofree char *bytes = unescape(content);

    if (!bytes)
        return redact_text(redactor, content);

    g_autofree char *redacted = redact_text(redactor, bytes);

    return clinic_icd_text_escape(redacted, strlen(redacted));
}

/* Every field that is not listed here is searched as free text. */
static const struct {
    const ClinicRecordType *type;
    const char *name;
    char *(*redact)(const Redactor *redactor, const char *text);
} special_fields[] = {
    {&clinic_account_type, "name", redact_user},
    {&clinic_account_type, "sudo_user", redact_user},
    {&clinic_group_type, "name", redact_group},
    {&clinic_node_type, "owner", redact_user},
    {&clinic_node_type, "group", redact_group},
    {&clinic_node_type, "acl", redact_acl_entry},
    {&clinic_system_type, "host_name", redact_host},
    {&clinic_system_type, "kernel_arguments", redact_kernel_arguments},
    {&clinic_icd_type, "content", redact_icd_content},
};

static gboolean is_identifier(const char *property)
{
    return g_str_has_prefix(property, "CL_") &&
           (strstr(property, "_UUID") || strstr(property, "_LUID") || strstr(property, "_SERIAL"));
}

static char *redact_field(const ClinicRecordType *type, const char *name, const char *text,
                          gpointer data)
{
    const Redactor *redactor = data;

    for (gsize i = 0; i < G_N_ELEMENTS(special_fields); i++)
        if (special_fields[i].type == type && g_str_equal(special_fields[i].name, name))
            return special_fields[i].redact(redactor, text);
    if (is_identifier(name))
        return clinic_identifiers_replace(redactor->identifiers, text);
    return redact_text(redactor, text);
}

ClinicSnapshot *clinic_redact(const ClinicSnapshot *snapshot)
{
    g_autoptr(ClinicNames) names = clinic_names_new();
    g_autoptr(ClinicIdentifiers) identifiers = clinic_identifiers_new();
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Redactor redactor = {names, identifiers, groups};
    ClinicSnapshot *copy = clinic_snapshot_copy(snapshot);

    for (const ClinicSnapshot *view = copy; view; view = view->other_view)
        learn_services(&redactor, view);
    for (const ClinicSnapshot *view = copy; view; view = view->other_view)
        learn_people(&redactor, view);
    clinic_record_rewrite(&clinic_snapshot_type, copy, learn_from_text, names);
    for (ClinicSnapshot *view = copy; view; view = view->other_view) {
        learn_words(&redactor, view);
        view->redacted = TRUE;
    }
    clinic_record_rewrite(&clinic_snapshot_type, copy, redact_field, &redactor);
    return copy;
}

/* The account that this process runs under: its groups, variables and folders. */
#include "collect/collect.h"
#include "collect/files.h"
#include "collect/scratch.h"
#include "model/knowledge.h"
#include "model/paths.h"

#include <grp.h>
#include <pwd.h>
#include <sys/prctl.h>

enum {
    NAME_BUFFER = 65536,
    MAX_GROUPS = 1024,
    FIRST_PERSON = 1000,
    NOBODY = 65534
};

char *clinic_user_name(uid_t uid)
{
    g_autofree char *buffer = g_malloc(NAME_BUFFER);
    struct passwd entry, *found = NULL;

    getpwuid_r(uid, &entry, buffer, NAME_BUFFER, &found);
    return found ? g_strdup(found->pw_name) : g_strdup_printf("%u", uid);
}

char *clinic_group_name(gid_t gid)
{
    g_autofree char *buffer = g_malloc(NAME_BUFFER);
    struct group entry, *found = NULL;

    getgrgid_r(gid, &entry, buffer, NAME_BUFFER, &found);
    return found ? g_strdup(found->gr_name) : g_strdup_printf("%u", gid);
}

static ClinicGroup *group_for(ClinicAccount *account, gid_t gid)
{
    CLINIC_EACH(ClinicGroup, known, account->groups)
        if (known->gid == gid)
            return known;

    ClinicGroup *group = clinic_group_new();

    group->gid = gid;
    group->name = clinic_group_name(gid);
    g_ptr_array_add(account->groups, group);
    return group;
}

static void read_groups(ClinicAccount *account)
{
    g_autofree char *buffer = g_malloc(NAME_BUFFER);
    struct passwd entry, *found = NULL;
    gid_t gids[MAX_GROUPS];
    int count = getgroups(MAX_GROUPS, gids);

    group_for(account, getegid())->held = TRUE;
    for (int i = 0; i < count; i++)
        group_for(account, gids[i])->held = TRUE;
    count = MAX_GROUPS;
    getpwuid_r(geteuid(), &entry, buffer, NAME_BUFFER, &found);
    if (found && getgrouplist(found->pw_name, found->pw_gid, gids, &count) >= 0)
        for (int i = 0; i < count; i++)
            group_for(account, gids[i])->listed = TRUE;
}

static void read_settings_file(ClinicAccount *account, GRegex *assignment, const char *path)
{
    g_auto(GStrv) lines = clinic_file_lines("%s", path);

    for (int i = 0; lines[i]; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *name =
            g_regex_match(assignment, lines[i], 0, &match) ? g_match_info_fetch(match, 1) : NULL;

        if (!name || !clinic_variable_matters(name))
            continue;

        ClinicSetting *setting = clinic_setting_new();

        setting->name = g_steal_pointer(&name);
        setting->value = g_match_info_fetch(match, 2);
        setting->file = g_strdup(path);
        setting->line = i + 1;
        g_ptr_array_add(account->settings, setting);
    }
}

static void read_settings(ClinicAccount *account)
{
    static const char *const patterns[] = {"/etc/environment",
                                           "/etc/environment.d/*.conf",
                                           "/etc/profile.d/*.sh",
                                           "~/.config/environment.d/*.conf",
                                           "~/.profile",
                                           "~/.bash_profile",
                                           "~/.bashrc",
                                           "~/.zshenv",
                                           "~/.zprofile",
                                           "~/.zshrc",
                                           "~/.config/fish/config.fish"};
    /* NAME=value, with or without "export", or fish's "set -x NAME value". */
    g_autoptr(GRegex) assignment =
        g_regex_new("^\\s*(?|(?:export\\s+)?(\\w+)=|set\\s+-\\w+\\s+(\\w+)\\s+)(?|\"([^\"]*)\"|'([^"
                    "']*)'|([^\\s;#]*))\\s*(?:[;#]|$)",
                    0, 0, NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        gboolean at_home = patterns[i][0] == '~';
        g_autoptr(GPtrArray) paths =
            clinic_files_matching("%s%s", at_home ? account->home : "", patterns[i] + at_home);

        CLINIC_EACH(const char, path, paths)
            read_settings_file(account, assignment, path);
    }
}

static void read_variables(ClinicAccount *account)
{
    g_auto(GStrv) names = g_listenv();

    for (char **name = names; *name; name++)
        if (clinic_variable_matters(*name))
            json_object_set_string_member(account->variables, *name, g_getenv(*name));
}

/* Drivers create their cache folder when they need it, so its nearest ancestor decides. */
static char *nearest_existing(const char *path)
{
    char *existing = g_canonicalize_filename(path, NULL);

    while (!g_file_test(existing, G_FILE_TEST_EXISTS)) {
        g_autofree char *missing = existing;

        existing = g_path_get_dirname(missing);
    }
    return existing;
}

static void add_folder(ClinicAccount *account, const char *variable, const char *path,
                       const char *tried)
{
    ClinicFolder *folder = clinic_folder_new();

    folder->variable = g_strdup(variable);
    folder->path = g_strdup(path);
    folder->error = g_strdup(clinic_scratch_refusal(tried));
    if (folder->error)
        folder->alternative = g_strdup(clinic_scratch_parent());
    g_ptr_array_add(account->folders, folder);
}

static gboolean is_set(const char *variable)
{
    const char *value = g_getenv(variable);

    return value && *value;
}

void clinic_collect_account(ClinicAccount *account)
{
    g_autofree char *cache = nearest_existing(g_get_user_cache_dir());
    const char *terminal = g_getenv("TERM");

    account->uid = geteuid();
    account->name = clinic_user_name(geteuid());
    account->home = g_strdup(g_get_home_dir());
    account->service = account->uid != 0 && (account->uid < FIRST_PERSON || account->uid == NOBODY);
    if (account->uid == 0 && is_set("SUDO_USER") && g_strcmp0(g_getenv("SUDO_USER"), account->name))
        account->sudo_user = g_strdup(g_getenv("SUDO_USER"));
    account->on_behalf = is_set(CLINIC_ON_BEHALF_VARIABLE);
    account->ssh = is_set("SSH_CONNECTION") || is_set("SSH_TTY");
    account->display = is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    /* A terminal emulator sets TERM; a desktop session has none, or the console's. */
    account->from_menu =
        account->display && is_set("XDG_CURRENT_DESKTOP") && !isatty(STDIN_FILENO) &&
        (!terminal || g_str_equal(terminal, "linux") || g_str_equal(terminal, "dumb"));
    account->no_new_privileges = prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 1;
    read_groups(account);
    read_variables(account);
    read_settings(account);
    add_folder(account, "TMPDIR", g_get_tmp_dir(), g_get_tmp_dir());
    add_folder(account, "XDG_CACHE_HOME", g_get_user_cache_dir(), cache);
}

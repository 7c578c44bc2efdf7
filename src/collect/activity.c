#include "collect/activity.h"

#include "collect/files.h"

#include <string.h>

/* The fields of /proc/PID/stat that follow the command name. */
enum {
    STATE,
    GROUP = 2,
    MINOR_FAULTS = 7,
    USER_TIME = 11,
    FIELDS_NEEDED = 15
};

static GStrv read_stat(const char *pid)
{
    g_autofree char *stat = clinic_file_line("/proc/%s/stat", pid);
    const char *end_of_name = stat ? strrchr(stat, ')') : NULL;
    g_auto(GStrv) fields =
        end_of_name && end_of_name[1] ? g_strsplit(end_of_name + 2, " ", -1) : NULL;

    return fields && g_strv_length(fields) >= FIELDS_NEEDED ? g_steal_pointer(&fields) : NULL;
}

ClinicActivity clinic_activity_of_group(GPid group)
{
    g_autoptr(GPtrArray) names = clinic_folder_list("/proc");
    ClinicActivity activity = {0};

    CLINIC_EACH(const char, name, names) {
        g_auto(GStrv) fields = g_ascii_isdigit(*name) ? read_stat(name) : NULL;

        if (!fields || g_ascii_strtoll(fields[GROUP], NULL, 10) != group)
            continue;
        /* Each comes in four counters, two of them for children that have ended. */
        for (int i = 0; i < 4; i++) {
            activity.page_faults += g_ascii_strtoull(fields[MINOR_FAULTS + i], NULL, 10);
            activity.cpu_ticks += g_ascii_strtoull(fields[USER_TIME + i], NULL, 10);
        }
    }
    return activity;
}

char *clinic_activity_describe_wait(GPid pid)
{
    g_autofree char *name = g_strdup_printf("%d", pid);
    g_auto(GStrv) fields = read_stat(name);
    g_autofree char *channel = clinic_file_line("/proc/%d/wchan", pid);

    if (!fields)
        return NULL;
    return g_strdup_printf("state %s, wchan %s", fields[STATE], channel ? channel : "?");
}

#include "model/journal/edit.h"

#include "model/text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static gboolean is_there(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0;
}

static gboolean prepare(ClinicEdit *edit, GError **error)
{
    if (edit->kind != CLINIC_EDIT_WRITE_LINE && edit->kind != CLINIC_EDIT_SET_VARIABLE)
        return TRUE;

    ClinicSavedFile *saved = clinic_saved_file_take(edit->subject, error);

    if (saved)
        g_ptr_array_add(edit->files, saved);
    return saved != NULL;
}

/* The last assignment wins, so whatever else the file holds can stay as it is. */
static char *with_assignment(const char *path, const char *assignment)
{
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL))
        text = g_strdup("# Written by GPU Clinic. To take it back: gpu-clinic fix --undo\n");
    return g_strconcat(text, !*text || g_str_has_suffix(text, "\n") ? "" : "\n", assignment, "\n",
                       NULL);
}

static gboolean make(const ClinicEdit *edit, GError **error)
{
    if (edit->kind == CLINIC_EDIT_MAKE_FOLDER)
        return mkdir(edit->subject, 0755) == 0 || errno == EEXIST ||
               clinic_fail_errno(error, edit->subject);
    if (edit->kind == CLINIC_EDIT_RENAME)
        return rename(edit->subject, edit->value) == 0 || clinic_fail_errno(error, edit->subject);

    g_autofree char *text = edit->kind == CLINIC_EDIT_SET_VARIABLE
                                ? with_assignment(edit->subject, edit->value)
                                : g_strconcat(edit->value, "\n", NULL);

    return clinic_file_replace(edit->subject, text, 0644, error);
}

static gboolean rename_back(const ClinicEdit *edit, GPtrArray *kept, GError **error)
{
    if (!edit->value || !is_there(edit->value))
        return TRUE;
    if (!is_there(edit->subject))
        return rename(edit->value, edit->subject) == 0 || clinic_fail_errno(error, edit->value);
    clinic_texts_add_once(kept, edit->subject);
    return TRUE;
}

static gboolean revert(const ClinicEdit *edit, GPtrArray *kept, GError **error)
{
    if (edit->kind == CLINIC_EDIT_RENAME)
        return rename_back(edit, kept, error);
    if (edit->kind == CLINIC_EDIT_MAKE_FOLDER)
        rmdir(edit->subject); /* One that has come into other use stays. */
    CLINIC_EACH(const ClinicSavedFile, saved, edit->files) {
        if (clinic_saved_file_is_original(saved))
            continue;
        if (saved->left_as && !clinic_saved_file_is_as_left(saved))
            clinic_texts_add_once(kept, saved->path);
        else if (!clinic_saved_file_restore(saved, error))
            return FALSE;
    }
    return TRUE;
}

const ClinicEditor clinic_file_editor = {prepare, make, revert};

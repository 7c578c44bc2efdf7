#include "collect/nodes.h"

#include "collect/collect.h"
#include "collect/job.h"
#include "model/text.h"

#include <errno.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>

static void add_acl_entry(GPtrArray *acl, const struct posix_acl_xattr_entry *entry)
{
    guint tag = GUINT16_FROM_LE(entry->e_tag), allowed = GUINT16_FROM_LE(entry->e_perm);
    guint32 id = GUINT32_FROM_LE(entry->e_id);
    g_autofree char *name = tag == ACL_USER    ? clinic_user_name(id)
                            : tag == ACL_GROUP ? clinic_group_name(id)
                                               : g_strdup("");

    if (tag == ACL_USER_OBJ || tag == ACL_OTHER)
        return;
    clinic_texts_add(acl, "%s:%s:%c%c%c",
                     tag == ACL_USER   ? "user"
                     : tag == ACL_MASK ? "mask"
                                       : "group",
                     name, allowed & ACL_READ ? 'r' : '-', allowed & ACL_WRITE ? 'w' : '-',
                     allowed & ACL_EXECUTE ? 'x' : '-');
}

static void read_acl(ClinicNode *node)
{
    struct {
        struct posix_acl_xattr_header header;
        struct posix_acl_xattr_entry entries[64];
    } acl;
    ssize_t size = getxattr(node->path, "system.posix_acl_access", &acl, sizeof acl);

    g_ptr_array_set_size(node->acl, 0);
    for (ssize_t i = 0; (ssize_t)(sizeof acl.header + (i + 1) * sizeof *acl.entries) <= size; i++)
        add_acl_entry(node->acl, &acl.entries[i]);
}

void clinic_node_inspect(ClinicNode *node)
{
    struct stat status;

    if (stat(node->path, &status) != 0) {
        /* A closed folder hides the node; opening it will say so. */
        node->exists = errno == EACCES;
        return;
    }
    node->exists = TRUE;
    node->uid = status.st_uid;
    node->gid = status.st_gid;
    node->mode = status.st_mode & 07777;
    node->major = major(status.st_rdev);
    g_free(node->owner);
    node->owner = clinic_user_name(status.st_uid);
    g_free(node->group);
    node->group = clinic_group_name(status.st_gid);
    read_acl(node);
}

static ClinicNode *find_node(const GPtrArray *nodes, const char *path)
{
    CLINIC_EACH(ClinicNode, node, nodes)
        if (g_strcmp0(node->path, path) == 0)
            return node;
    return NULL;
}

void clinic_nodes_add(GPtrArray *nodes, const char *path, ClinicNodeKind kind, const ClinicGpu *gpu)
{
    ClinicNode *node = find_node(nodes, path);

    if (!node) {
        node = clinic_node_new();
        node->path = g_strdup(path);
        node->kind = kind;
        clinic_node_inspect(node);
        g_ptr_array_add(nodes, node);
    }
    if (gpu)
        clinic_texts_add_once(node->gpus, gpu->id);
}

struct ClinicOpening {
    GPtrArray *paths;   /* Still to be opened */
    GPtrArray *answers; /* JsonObject, as the worker sends them */
    double timeout;
    GCancellable *cancellable;
    GThread *thread;
};

static void answer(ClinicOpening *opening, JsonObject *body)
{
    guint index = 0;
    const char *path = clinic_json_text(body, "path");

    if (path && g_ptr_array_find_with_equal_func(opening->paths, path, g_str_equal, &index)) {
        g_ptr_array_add(opening->answers, json_object_ref(body));
        g_ptr_array_remove_index(opening->paths, index);
    }
}

static void on_message(const ClinicMessage *message, gpointer opening)
{
    answer(opening, message->body);
}

/* Returns whether a node hung. The others then deserve another worker. */
static gboolean open_remaining(ClinicOpening *opening)
{
    g_autoptr(JsonObject) request = json_object_new();
    const ClinicJob job = {"nodes", request, .timeout = opening->timeout, .on_message = on_message,
                           .data = opening};

    clinic_request_set_texts(request, "paths", opening->paths);

    g_autoptr(ClinicOutcome) outcome = clinic_job_run(&job, opening->cancellable);
    g_autoptr(JsonObject) hung = json_object_new();

    if (outcome->status != CLINIC_OUTCOME_HUNG)
        return FALSE;
    json_object_set_string_member(hung, "path", outcome->call);
    json_object_set_string_member(hung, "error", "HUNG");
    answer(opening, hung);
    return TRUE;
}

static gpointer open_all(gpointer data)
{
    ClinicOpening *opening = data;

    if (opening->paths->len && open_remaining(opening) && opening->paths->len)
        open_remaining(opening);
    return NULL;
}

ClinicOpening *clinic_opening_start(const GPtrArray *nodes, double timeout,
                                    GCancellable *cancellable)
{
    ClinicOpening *opening = g_new(ClinicOpening, 1);

    opening->paths = clinic_texts_new();
    opening->answers = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    opening->timeout = timeout;
    opening->cancellable = cancellable;
    CLINIC_EACH(const ClinicNode, node, nodes)
        if (node->exists && !node->opened && !node->error)
            g_ptr_array_add(opening->paths, g_strdup(node->path));
    opening->thread = g_thread_new("nodes", open_all, opening);
    return opening;
}

static void record_answer(ClinicSnapshot *snapshot, JsonObject *body)
{
    ClinicNode *node = find_node(snapshot->nodes, clinic_json_text(body, "path"));
    const char *version = clinic_json_text(body, "version");

    node->error = g_strdup(clinic_json_text(body, "error"));
    node->opened = !node->error;
    CLINIC_EACH(const char, id, node->gpus) {
        ClinicGpu *gpu = clinic_snapshot_find_gpu(snapshot, id);

        /* nvidia-drm gives 0.0.0, where the module's own version is the telling one. */
        if (version && !gpu->driver_version && !g_str_equal(version, "0.0.0"))
            gpu->driver_version = g_strdup(version);
        if (!gpu->driver_description)
            gpu->driver_description = g_strdup(clinic_json_text(body, "description"));
    }
}

void clinic_opening_finish(ClinicOpening *opening, ClinicSnapshot *snapshot)
{
    g_thread_join(opening->thread);
    CLINIC_EACH(JsonObject, body, opening->answers)
        record_answer(snapshot, body);
    g_ptr_array_unref(opening->paths);
    g_ptr_array_unref(opening->answers);
    g_free(opening);
}

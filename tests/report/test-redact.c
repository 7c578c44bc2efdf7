#include "example.h"

#include "../support/run.h"
#include "report/export.h"
#include "report/redact.h"

#include <string.h>

typedef struct {
    const char *user;
    const char *text;
    const char *wanted; /* NULL: the text stays */
} Case;

static void check_cases(const Case *cases, gsize count)
{
    for (const Case *c = cases; c < cases + count; c++) {
        g_autoptr(ClinicSnapshot) snapshot =
            example_from_members("'system': {'host_name': 'annes-pc.example.org'},"
                                 "'account': {'name': '%s', 'uid': 1000, 'home': '/net/people/%s'}",
                                 c->user, c->user);

        example_set_text(&snapshot->listing->output, c->text);

        g_autoptr(ClinicSnapshot) redacted = clinic_redact(snapshot);

        g_assert_cmpstr(redacted->listing->output, ==, c->wanted ? c->wanted : c->text);
    }
}

static void test_distinctive_names(void)
{
    static const Case cases[] = {
        {"anne", "no quota for anne.", "no quota for USERNAME."},
        {"anne", "/tmp/pocl-Anne_cache", "/tmp/pocl-USERNAME_cache"},
        {"anne", "channel annealed by joanne"},
        {"anne", "/net/people/anne/lib:/net/people/anne", "/home/USERNAME/lib:/home/USERNAME"},
        {"anne", "anne@annes-pc, ANNES-PC.example.org", "USERNAME@HOSTNAME, HOSTNAME"},
        {"anne", "‘/home/bruno/x.so’ of bruno", "‘/home/USERNAME2/x.so’ of USERNAME2"},
        {"anne", "/home/linuxbrew/lib /var/lib/boinc /root/x"},
        {"jörg", "/home/jörg/x for jörg", "/home/USERNAME/x for USERNAME"},
        {"j.doe", "j.doe, not jxdoe", "USERNAME, not jxdoe"},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_ordinary_words_as_names(void)
{
    static const Case cases[] = {
        {"a", "not a device; usermod -a; libfoo.a"},
        {"a", "/home/a/lib /net/people/a ~a", "/home/USERNAME/lib /home/USERNAME ~USERNAME"},
        {"a", "user=a, a@annes-pc, uid=1000(a)",
         "user=USERNAME, USERNAME@HOSTNAME, uid=1000(USERNAME)"},
        {"video", "out of video memory; group video; /dev/video0"},
        {"video", "denied for user 'video' in /tmp/video-cache",
         "denied for user 'USERNAME' in /tmp/USERNAME-cache"},
        {"iris", "RUSTICL_ENABLE=iris"},
        {"nvidia", "/dev/nvidia-uvm /etc/OpenCL/vendors/nvidia.icd"},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_identifiers(void)
{
    static const Case cases[] = {
        {"anne", "GPU-8932f937-d72c-4106-c12f-20bd9faed9f6 8932F937-D72C-4106-C12F-20BD9FAED9F6",
         "GPU-00000000-0000-0000-0000-000000000001 00000000-0000-0000-0000-000000000001"},
        {"anne", "GPU-8932f937,GPU-4e3a1c7d9b2f5a60", "GPU-00000001,GPU-0000000000000002"},
        {"anne", "Serial Number: 1324a21 serialno=R5CT30",
         "Serial Number: 0000001 serialno=000002"},
        {"anne", "link 3c:7c:3f:1e:aa:02", "link 00:00:00:00:00:01"},
        {"anne", "0000:03:00.0 550.90.07 console=serial0,115200 serial: true 0x7f3a9c000000"},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_fields(void)
{
    g_autoptr(ClinicSnapshot) snapshot = example_from_members(
        "'system': {'host_name': 'gpu', 'kernel_arguments':"
        "  'root=/dev/mapper/my--pc--vg-root resume=PARTUUID=5e3da3da-02 nomodeset'},"
        "'account': {'name': 'root', 'uid': 0, 'home': '/root', 'sudo_user': 'a'},"
        "'icds': [{'path': '/x.icd', 'content': '#\\\\n/home/j\\\\303\\\\266rg/x.so\\\\r\\\\n'}],"
        "'devices': [{'id': 'd', 'name': 'd', 'platform': 'p',"
        "             'properties': {'CL_DEVICE_LUID_KHR': '1a2b-3c4d5e6f7a8b'}}],"
        "'other_view': {"
        "  'account': {'name': 'a', 'uid': 1000, 'groups': [{'name': 'a', 'gid': 1000}]},"
        "  'nodes': [{'path': '/dev/kfd', 'owner': 'a', 'uid': 1000, 'group': 'a', 'gid': 1000,"
        "             'acl': ['user:bo:rw-', 'user:gdm:rw-', 'group:a:rw-', 'mask::rw-']}]}");
    g_autoptr(ClinicSnapshot) redacted = clinic_redact(snapshot);
    g_autofree char *json = example_to_json(redacted);

    assert_lacks(json, "\"a\"");
    g_assert_cmpstr(redacted->account->name, ==, "root");
    g_assert_cmpstr(redacted->account->home, ==, "/root");
    g_assert_cmpstr(redacted->account->sudo_user, ==, redacted->other_view->account->name);
    g_assert_cmpstr(redacted->system->host_name, ==, "HOSTNAME");
    g_assert_cmpstr(redacted->system->kernel_arguments, ==,
                    "root=REDACTED resume=REDACTED nomodeset");
    g_assert_cmpstr(((ClinicIcd *)redacted->icds->pdata[0])->content, ==,
                    "#\\n/home/USERNAME3/x.so\\r\\n");
    clinic_assert_contains(json, "\"0000-000000000001\"");
    clinic_assert_contains(
        json, "\"user:USERNAME2:rw-\",\"user:gdm:rw-\",\"group:USERNAME:rw-\",\"mask::rw-\"");
}

static void test_system_group_of_the_same_name(void)
{
    g_autoptr(ClinicSnapshot) snapshot = example_from_members(
        "'account': {'name': 'video', 'uid': 1000, 'groups': [{'name': 'video', 'gid': 44}]}");
    g_autoptr(ClinicSnapshot) redacted = clinic_redact(snapshot);

    g_assert_cmpstr(redacted->account->name, ==, "USERNAME");
    g_assert_cmpstr(((ClinicGroup *)redacted->account->groups->pdata[0])->name, ==, "video");
}

static void test_services(void)
{
    g_autoptr(ClinicSnapshot) service = example_from_members(
        "'account': {'name': 'farm', 'uid': 998, 'service': true, 'home': '/home/farm'}");
    g_autoptr(ClinicSnapshot) person = example_from_members(
        "'account': {'name': 'anne', 'uid': 501, 'service': true, 'home': '/home/anne'}");
    g_autoptr(ClinicSnapshot) kept = clinic_redact(service);
    g_autoptr(ClinicSnapshot) replaced = clinic_redact(person);

    g_assert_cmpstr(kept->account->name, ==, "farm");
    g_assert_cmpstr(kept->account->home, ==, "/home/farm");
    g_assert_cmpstr(replaced->account->name, ==, "USERNAME");
}

static char *add_secrets(const ClinicRecordType *type, const char *name, const char *text,
                         gpointer data)
{
    gboolean is_name = g_str_equal(name, "name") || g_str_equal(name, "host_name") ||
                       g_str_equal(name, "owner") || g_str_equal(name, "acl");

    return is_name
               ? NULL
               : g_strconcat(text, " /home/tester/x 8932f937-d72c-4106-c12f-20bd9faed9f6", NULL);
}

/* So that a field which is added later is covered too. */
static void test_every_field(void)
{
    g_autoptr(ClinicSnapshot) snapshot = example_load();

    snapshot->other_view = example_load();
    clinic_record_rewrite(&clinic_snapshot_type, snapshot, add_secrets, NULL);
    for (ClinicFormat format = CLINIC_FORMAT_TEXT; format <= CLINIC_FORMAT_JSON; format++) {
        g_autofree char *personal = clinic_export(snapshot, format, TRUE);
        g_autofree char *report = clinic_export(snapshot, format, FALSE);

        clinic_assert_contains(personal, "tester");
        clinic_assert_contains(personal, "workbench");
        assert_lacks(report, "tester");
        assert_lacks(report, "workbench");
        assert_lacks(report, "8932f937");
    }
}

static void test_same_diagnosis(void)
{
    static const char *const names[] = {"a",    "video",  "render", "intel", "amdgpu", "kfd",
                                        "dev",  "opencl", "lib",    "rocm",  "cpu",    "gpu",
                                        "pci",  "file",   "eacces", "icd",   "so",     "vendors",
                                        "user", "group",  "mask",   "home",  "debian", "khr"};

    for (gsize i = 0; i < 2 * G_N_ELEMENTS(names); i++) {
        g_autoptr(ClinicSnapshot) snapshot =
            example_load_with(i % 2 ? "workbench" : "tester", names[i / 2]);
        g_autoptr(ClinicSnapshot) redacted = clinic_redact(snapshot);
        g_autoptr(ClinicSnapshot) twice = clinic_redact(redacted);
        g_autofree char *before = example_conclusions(snapshot);
        g_autofree char *after = example_conclusions(redacted);
        g_autofree char *once_json = example_to_json(redacted);
        g_autofree char *twice_json = example_to_json(twice);

        g_test_message("%s", names[i / 2]);
        g_assert_cmpstr(after, ==, before);
        g_assert_true(g_str_equal(once_json, twice_json));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/redact/distinctive-names", test_distinctive_names);
    g_test_add_func("/redact/ordinary-words-as-names", test_ordinary_words_as_names);
    g_test_add_func("/redact/identifiers", test_identifiers);
    g_test_add_func("/redact/fields", test_fields);
    g_test_add_func("/redact/system-group-of-the-same-name", test_system_group_of_the_same_name);
    g_test_add_func("/redact/services", test_services);
    g_test_add_func("/redact/every-field", test_every_field);
    g_test_add_func("/redact/same-diagnosis", test_same_diagnosis);
    return g_test_run();
}

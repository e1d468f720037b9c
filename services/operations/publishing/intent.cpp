#include "services/operations/publishing/intent.h"

#include "services/core/text.h"

namespace tw {
namespace {

/// Columns under a key of their own.
struct NestedValues {
    Values& values;

    void code(Codec& codec) const { codec.columns(values); }
};

} // namespace

void Undoing::code(Codec& codec) {
    NestedValues asLeft{left};
    NestedValues asWanted{wanted};
    codec("revision", revision);
    codec("left", asLeft);
    codec("wanted", asWanted);
    codec("belongings", belongings);
    codec("logins", logins);
    codec("own_hazards", ownHazards);
}

void PublishIntent::code(Codec& before, Codec& after) {
    origin.code(before, after);
    after.columns(values);
    after("hidden_sheets", hiddenSheets);
    after("shown_sheets", shownSheets);
    after("skip_connection_check", skipsConnectionCheck);
    after("overwrite", overwrites);
    after("replaces_settings", replacesSettings);
    after(journalkey::tags, tags);
    after("unwanted_tags", unwantedTags);
    after("given_login", givenLogin);
    after("may_change_account", mayChangeAccount);
    after("logins", logins);
    after("former_logins", formerLogins);
    after("former_views", formerViews);
    after("former_keys", formerKeys);
    after(journalkey::undoing, undoing);

    // Up to record format 7, a step had one account, and servers unless it was for a data source's only connection.
    QString user;
    QList<Login> servers;
    after("database_user", user);
    after("database_servers", servers);
    for (const Login& server : servers.isEmpty() ? QList<Login>(user.isEmpty() ? 0 : 1) : servers) {
        logins.append({server.host, server.port, user});
    }
}

QString secretNameOf(const Login& login) {
    return login.host.isEmpty() ? login.user : Login{folded(login.host), {}, login.user}.describe();
}

QList<Login> passwordsIn(const Inventory& inventory) {
    QList<Login> logins;
    for (const Belonging& password : inventory.ofPart(part::password)) {
        if (!password.isLost) {
            logins << password.login();
        }
    }
    return logins;
}

bool isSameAccount(const Login& first, const Login& second) {
    return folded(first.host) == folded(second.host) && first.user == second.user;
}

} // namespace tw

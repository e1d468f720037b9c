#include "services/operations/people/userfile.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/formats/csv.h"
#include "services/formats/retyping.h"
#include "services/operations/people/signinways.h"
#include "services/tableau/xml.h"

#include <QHash>
#include <QRegularExpression>

namespace tw {
namespace {

// Each list is what one column may be called, the surest first.
const QStringList nameColumns{"user_name", "username", "name"};
const QStringList roleColumns{"site_role", "siterole", "role"};
const QStringList groupColumns{"groups", "group"};
const QStringList authColumns{"auth_setting", "authsetting", "authentication"};
const QStringList licenceColumns{"license_level", "licence_level", "license", "licence"};
const QStringList adminColumns{"admin_level", "administrator_level", "admin"};
const QStringList publishingColumns{"publishing", "publishing_capability", "publisher"};

/// Where a directory's export has one of these, its column "name" is not what people sign in with.
const QStringList directoryColumns{
    "samaccountname",  "userprincipalname",   "distinguishedname",          "objectclass",
    "user_logon_name", "user_principal_name", "pre_windows_2000_logon_name"};

/// A password with a stray separator lands in the next columns, so no message quotes a cell.
class UserRow {
public:
    UserRow(const EditFile& file, qsizetype index) : m_columns(file.columns()), m_row(file.row(index)) {}

    ListedUser read() const {
        ListedUser user{m_row.line, nameAsTyped(cell(nameColumns)).replace("\\0x40", "@"), role()};
        if (user.name.isEmpty()) {
            refuse(Tr::tr("it has no user name. Give one, or delete the row."));
        }
        for (const QString& group : cell(groupColumns).split('|')) {
            user.groups << nameAsTyped(group);
        }
        user.groups.removeAll(QString());
        // The last is a line of Tableau's own file with any separator at all.
        static const QRegularExpression severalCells(
            R"([|;\t，；、]|[\s:^~#](creator|explorer|viewer|unlicensed)[\s:^~#])",
            QRegularExpression::CaseInsensitiveOption);
        if (cell(nameColumns).contains(severalCells) ||
            (user.name.contains(',') && user.role.isEmpty() && user.groups.isEmpty())) {
            refuse(Tr::tr("its columns seem to have another separator. Put commas, semicolons or tabs between them, "
                          "the same in all lines."));
        }
        static const QRegularExpression noName(R"(: |[<>]|\A[(`])");
        if (user.name.contains(noName) || nameColumns.contains(columnKeyOf(user.name))) {
            refuse(Tr::tr("this is not a user name: it looks like a header, a total or an entry of an address book. "
                          "Give the name that the person signs in with, or delete the line."));
        }
        if (user.role.isEmpty() && siteRoles().contains(cell({"password"}), Qt::CaseInsensitive)) {
            refuse(Tr::tr("a file with no header has the password in its second column, but this line has a site role "
                          "there. Add the header line name,site_role above the rows."));
        }
        if (user.name.contains('?') || isPlainlyDamaged(user.name) ||
            std::ranges::any_of(user.groups, isPlainlyDamaged)) {
            refuse(
                Tr::tr("a name was damaged when the file was saved: it is not UTF-8, or a spreadsheet has retyped it. "
                       "Save the file as “CSV UTF-8” or .xlsx, with the names as text."));
        }
        try {
            requireXmlText(user.name + user.groups.join(' '), Tr::tr("name"));
        } catch (const Error&) {
            refuse(Tr::tr("a name holds a control character. Remove it."));
        }
        if (const QString auth = cell(authColumns); !auth.isEmpty()) {
            user.authSetting = oneOf(auth, authSettings(), Tr::tr("way to sign in"));
        } else if (const QString eighth = folded(cell({"identity_pool"})); !eighth.isEmpty()) {
            const auto known = std::ranges::find(authSettings(), eighth, folded);
            user.authSetting = known == authSettings().end() ? QString() : *known;
            user.hasUnreadWay = user.authSetting.isEmpty();
        }
        return user;
    }

    /// Of a file with no header, whose first row may be a title, or a header that names no user column.
    void requireData(qsizetype widthOfNext) const {
        const QStringList headings =
            roleColumns + groupColumns + directoryColumns + QStringList{"email", "e_mail", "mail", "user", "login"};
        for (const auto& [column, text] : m_row.cells.asKeyValueRange()) {
            if (headings.contains(columnKeyOf(text)) && (column != "password" || m_row.cells.size() == 2)) {
                refuse(Tr::tr("this looks like a header, but has no column called name. Rename the one with the "
                              "user names."));
            }
        }
        if (width() == 1 && widthOfNext > 1 && cell(nameColumns).contains(QRegularExpression("[ =]"))) {
            refuse(Tr::tr("this looks like a title, which Tableau's own user file cannot have. Delete it, or put a "
                          "header below it."));
        }
    }

    qsizetype width() const { return m_row.cells.size(); }

private:
    QString cell(const QStringList& names) const {
        const auto column = std::ranges::find_first_of(names, m_columns);
        return column == names.end() ? QString() : m_row.cells.value(*column).trimmed();
    }

    [[noreturn]] void refuse(const QString& problem) const { throw badLine(m_row.line, problem); }

    QString oneOf(const QString& text, const QStringList& choices, const QString& what) const {
        const auto found = std::ranges::find(choices, columnKeyOf(text).remove('_'), folded);
        if (found == choices.end()) {
            refuse(Tr::tr("the %1 must be one of: %2.").arg(what, choices.join(", ")));
        }
        return *found;
    }

    QString role() const {
        if (const QString role = cell(roleColumns); !role.isEmpty()) {
            QStringList roles = siteRoles() + QStringList{"ServerAdministrator"};
            roles.removeDuplicates();
            return oneOf(role, roles, Tr::tr("site role"));
        }
        const auto given = [this](const QStringList& column, const QStringList& choices, const QString& what) {
            return cell(column).isEmpty() ? QString() : oneOf(cell(column), choices, what);
        };
        QString licence =
            given(licenceColumns, {"Creator", "Explorer", "Viewer", "Unlicensed"}, Tr::tr("licence level"));
        const QString admin = given(adminColumns, {"System", "Site", "None", "no"}, Tr::tr("administrator level"));
        const QString publishes =
            given(publishingColumns, {"yes", "true", "1", "no", "false", "0"}, Tr::tr("publishing capability"));
        if (admin == "System") {
            return "ServerAdministrator";
        }
        if (admin == "Site" && licence != "Creator" && licence != "Explorer") {
            refuse(Tr::tr("a site administrator needs the licence level Creator or Explorer."));
        }
        if (admin == "Site") {
            return "SiteAdministrator" + licence;
        }
        return licence == "Explorer" && QStringList{"yes", "true", "1"}.contains(publishes) ? "ExplorerCanPublish"
                                                                                            : licence;
    }

    const QStringList& m_columns;
    EditRow m_row;
};

/// A directory's export can have a row for each of a person's groups.
void mergeUser(ListedUser& first, const ListedUser& again) {
    for (QString ListedUser::* const value : {&ListedUser::role, &ListedUser::authSetting}) {
        if (!(first.*value).isEmpty() && !(again.*value).isEmpty() && first.*value != again.*value) {
            throw badLine(
                again.line,
                Tr::tr(
                    "line %1 gives the same user a different site role or way to sign in. Keep one of the two lines.")
                    .arg(first.line));
        }
        first.*value = std::max(first.*value, again.*value);
    }
    first.groups << again.groups;
}

} // namespace

QString nameAsTyped(const QString& text) {
    static const QRegularExpression invisible(R"([\x{200B}\x{200E}\x{200F}\x{2060}\x{FEFF}\x{AD}\x{202A}-\x{202E}])");
    static const QRegularExpression otherSpace(R"(\p{Zs})");
    static const QRegularExpression keptAsText(R"re(\A(?:'(\d+)|="(.*)")\z)re");
    return unguardCell(QString(text).remove(invisible).replace(otherSpace, " ").trimmed())
        .replace(keptAsText, R"(\1\2)")
        .normalized(QString::NormalizationForm_C);
}

const TableLayout& userFileLayout() {
    // Tableau's own clients read the last column as the way to sign in, where Server's help has an identity pool.
    static const TableLayout layout{.neededColumns = {nameColumns},
                                    .headlessColumns = {"name", "password", "display_name", "license_level",
                                                        "admin_level", "publishing", "email", "identity_pool"},
                                    .notInHeader = {"creator", "explorer", "viewer", "unlicensed"},
                                    .holdsSecrets = true};
    return layout;
}

QList<ListedUser> usersIn(const EditFile& file) {
    if (file.size() > 0 && file.columns() == userFileLayout().headlessColumns) {
        UserRow(file, 0).requireData(UserRow(file, std::min<qsizetype>(1, file.size() - 1)).width());
    }
    const QStringList& columns = file.columns();
    const bool isOfDirectory = std::ranges::find_first_of(columns, directoryColumns) != columns.end() ||
                               (columns.contains("type") && columns.contains("description"));
    if (isOfDirectory && *std::ranges::find_first_of(nameColumns, columns) == "name") {
        throw Error(Fault::BadInput,
                    Tr::tr("This is a directory's export, whose column Name holds full names and not user names. "
                           "Rename the column that people sign in to Tableau with, such as SamAccountName "
                           "or UserPrincipalName, to user_name."));
    }
    QList<ListedUser> users;
    QHash<QString, qsizetype> places;
    for (qsizetype index = 0; index < file.size(); ++index) {
        ListedUser user = UserRow(file, index).read();
        user.mayBeCut = user.line == file.unendedLine();
        if (const qsizetype place = places.value(folded(user.name), -1); place >= 0) {
            mergeUser(users[place], user);
        } else {
            places[folded(user.name)] = users.size();
            users << user;
        }
    }
    return users;
}

QStringList unreadColumnsOf(const EditFile& file) {
    QStringList columns = file.columns();
    columns.removeIf([known = userFileLayout().headlessColumns + QStringList{QString()}](const QString& column) {
        return known.contains(column);
    });
    for (const QStringList& names :
         {nameColumns, roleColumns, groupColumns, authColumns, licenceColumns, adminColumns, publishingColumns}) {
        if (const auto read = std::ranges::find_first_of(names, file.columns()); read != names.end()) {
            columns.removeAll(*read);
        }
    }
    return columns;
}

} // namespace tw

#include "tests/support/readers.h"

namespace tw::test {
namespace {

class PlainJudge {
public:
    explicit PlainJudge(Content& content) : m_content(content) {}

    bool mayRead(const Item& user, const QString& path, const Item& item) const {
        const Item& holder = path == "views" ? *m_content["workbooks"].find(item["workbook/id"]) : item;
        const QString home = path == "projects" ? item.id() : holder["project/id"];
        if (user["siteRole"] == "Unlicensed" || user["siteRole"].contains("Administrator") ||
            holder["owner/id"] == user.id()) {
            return user["siteRole"] != "Unlicensed";
        }
        for (const Item* at = m_content["projects"].find(home); at != nullptr;
             at = m_content["projects"].find((*at)["parentProjectId"])) {
            const Item* lock = m_content.lockOver(at->id());
            const Item& ruler = lock != nullptr ? *lock : *at;
            if ((*at)["owner/id"] == user.id() ||
                modesFor(user, ruler, "own/users", "ProjectLeader").contains("Allow") ||
                modesFor(user, ruler, "own/groups", "ProjectLeader").contains("Allow")) {
                return true;
            }
        }
        const Item* lock = m_content.lockOver(home);
        const Item& ruler = lock != nullptr ? *lock : (holder["showTabs"] == "true" ? holder : item);
        const QString scope = lock == nullptr || path == "projects" ? "own" : (path == "views" ? "workbooks" : path);
        for (const char* level : {"/users", "/groups", "/groupSets"}) {
            if (const QStringList modes = modesFor(user, ruler, scope + level, "Read"); !modes.isEmpty()) {
                return !modes.contains("Deny");
            }
        }
        return false;
    }

private:
    QStringList modesFor(const Item& user, const Item& ruler, const QString& prefix, const QString& capability) const {
        QStringList modes;
        for (const auto& [key, mode] : ruler.rules.asKeyValueRange()) {
            if (key.endsWith('/' + capability) && key.startsWith(prefix + '/') &&
                includes(key.section('/', 2, 2), user.id())) {
                modes << mode;
            }
        }
        return modes;
    }

    bool includes(const QString& grantee, const QString& userId) const {
        if (const Item* group = m_content["groups"].find(grantee)) {
            return group->members.contains(userId);
        }
        if (const Item* set = m_content["groupsets"].find(grantee)) {
            return !set->members.isEmpty() &&
                   std::ranges::all_of(set->members, [&](const QString& group) { return includes(group, userId); });
        }
        return grantee == userId;
    }

    Content& m_content;
};

} // namespace

Readers readersOnSite(Rig& rig) {
    Readers readers;
    rig.server.edit([&readers](Content& content) {
        const PlainJudge judge(content);
        for (const QString path : {"projects", "workbooks", "views", "datasources", "flows"}) {
            for (const Item& item : content[path].items()) {
                QSet<QString>& allowed = readers[item.id()];
                for (const Item& user : content["users"].items()) {
                    if (judge.mayRead(user, path, item)) {
                        allowed << user.id();
                    }
                }
            }
        }
    });
    return readers;
}

} // namespace tw::test

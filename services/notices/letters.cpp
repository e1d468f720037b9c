#include "services/notices/letters.h"

#include "services/access/evaluator.h"
#include "services/cache/audience.h"
#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/domain/projecttree.h"
#include "services/domain/values.h"
#include "services/tableau/sitecalls.h"

namespace tw {
namespace {

bool canBeTold(const Record& user) {
    return !mailAddressOf(user).isEmpty() && user[field::siteRole] != "Unlicensed";
}

/// The address under which the site was last reached.
Connection placeOfSite(Database& database) {
    const QList<SiteIdentity> identities = siteIdentities(database);
    const SiteIdentity latest = identities.value(identities.size() - 1);
    return {.server = latest.server, .site = latest.contentUrl};
}

Letter::Item entryFor(const Record& item, Letter::Why why, const Connection& place) {
    return {item.ref(), item.name(), item[field::path].isEmpty() ? item.name() : item[field::path],
            webAddress(place, item), why};
}

Letter emptyLetterTo(const QString& userId, const Record& user) {
    Letter letter{userId, user.isNull() ? Tr::tr("An unknown owner") : personName(user)};
    if (canBeTold(user)) {
        letter.address = mailAddressOf(user);
    } else {
        letter.status = Letter::Status::Failed;
        letter.detail = Tr::tr("This owner has no email address or no licence, and the same is true of the owner of "
                               "every project above the items. Give the items another owner.");
    }
    return letter;
}

QString lackingCaveat(int missing) {
    return missing == 0 ? QString()
                        : Tr::tr("Nobody is emailed about %Ln row(s) whose item has been deleted or is not known.",
                                 nullptr, missing);
}

class Addresser {
public:
    explicit Addresser(Database& database)
        : m_database(database), m_tree(selectRecords(database, queryOf(Kind::Project))),
          m_place(placeOfSite(database)) {
        const QStringList columns{field::id, field::name, field::fullName, field::email, field::siteRole};
        forEachRecord(
            database, selectKeys(database, queryOf(Kind::User)),
            [this](const Record& user) { m_users[user.id()] = user; }, columns);
    }

    void addForOwner(const Record& item) {
        const QString owner = item[field::ownerId];
        if (!canBeTold(m_users.value(owner))) {
            for (const QString& project : m_tree.lineOf(projectOf(item))) {
                if (const QString leader = m_tree.project(project)[field::ownerId]; canBeTold(m_users.value(leader))) {
                    add(leader, item, Letter::Why::OwnsProject);
                    return;
                }
            }
        }
        add(owner, item, Letter::Why::Owns);
    }

    void addForUser(const QString& userId, const Record& item) {
        if (canBeTold(m_users.value(userId))) {
            add(userId, item, Letter::Why::Uses);
        }
    }

    /// By name, each with its items by path.
    QList<Letter> letters() const {
        QList<Letter> all = m_letters.values();
        std::ranges::sort(all, {}, [](const Letter& letter) { return std::tie(letter.name, letter.userId); });
        for (Letter& letter : all) {
            std::ranges::stable_sort(letter.items, {}, &Letter::Item::path);
        }
        return all;
    }

private:
    QString projectOf(const Record& item) const {
        const Column* view = item.stream().column("view_name");
        const Record placed =
            view != nullptr ? findRecord(m_database, {Kind::View, item.text(view->linkColumn)}) : item;
        return placed.isNull() ? QString() : placed[placeColumn(placed.kind())];
    }

    void add(const QString& userId, const Record& item, Letter::Why why) {
        if (m_listed.contains({userId, item.id()})) {
            return;
        }
        m_listed.insert({userId, item.id()});
        if (!m_letters.contains(userId)) {
            m_letters[userId] = emptyLetterTo(userId, m_users.value(userId));
        }
        m_letters[userId].items << entryFor(item, why, m_place);
    }

    Database& m_database;
    ProjectTree m_tree;
    Connection m_place;
    QHash<QString, Record> m_users;
    QHash<QString, Letter> m_letters;
    QSet<std::pair<QString, QString>> m_listed;
};

/// A workbook that hides its tabs can be closed to somebody who may still open one of its views.
Answer mayView(Evaluator& evaluator, const AccessModel& model, qsizetype user, const AccessModel::Item& item) {
    const Decision decision = evaluator.decide(user, item);
    const bool opensAView = decision.ground == Ground::NoRule &&
                            std::ranges::any_of(model.within(item.id), [&](const AccessModel::Item* view) {
                                return evaluator.decide(user, *view).answer == Answer::Allowed;
                            });
    return opensAView ? Answer::Allowed : decision.answer;
}

/// A letter has the item's name and place, so it goes only to those who may view that. Returns what is to be said of
/// the others, with no letters.
Mailing addAudience(Database& database, Addresser& addresser, const QList<Record>& items) {
    const Audiences audiences(database, idsOf(items));
    const AccessModel model = loadAccessModel(database, idsOf(items));
    Evaluator evaluator(model, "Read");
    QMap<Answer, QSet<QString>> people;
    for (const Record& item : items) {
        for (const QString& userId : audiences.of(item.id()).keys()) {
            const qsizetype user = model.userIndex(userId);
            if (user < 0 || model.find(item.id()) == nullptr || model.users[user].role == "Unlicensed") {
                continue;
            }
            const Answer answer = mayView(evaluator, model, user, *model.find(item.id()));
            people[answer] << userId;
            if (answer == Answer::Allowed) {
                addresser.addForUser(userId, item);
            }
        }
    }
    const int denied = int(people[Answer::Denied].size());
    const int unknown = int(people[Answer::Unknown].size());
    return {
        {},
        joinSentences(
            {audiences.caveat(),
             denied > 0
                 ? Tr::tr("%Ln person(people) is(are) not told about an item that they do not have permission to view.",
                          nullptr, denied)
                 : QString(),
             unknown > 0 ? Tr::tr("%Ln person(people) is(are) not told about an item, because it is not known whether "
                                  "they have permission to view it.",
                                  nullptr, unknown)
                         : QString()}),
        unknown > 0};
}

} // namespace

Mailing Mailing::withProblem(const QString& problem) const {
    return {letters, joinSentences({problem, caveat}), isIncomplete || !problem.isEmpty()};
}

QList<ItemRef> ownedItemsAmong(Database& database, const QList<ItemRef>& items) {
    QList<ItemRef> owned;
    for (const ItemRef& item : items) {
        if (standInKinds.contains(item.kind())) {
            const Record standIn = findRecord(database, item);
            owned << (standIn.isNull() ? ItemRef() : linkTarget(database, standIn, *item.stream->column(field::name)));
        } else if (ownedKinds.contains(item.kind())) {
            owned << item;
        }
    }
    return owned;
}

Mailing addressLetters(Database& database, const QList<ItemRef>& items, Recipients recipients) {
    QList<RowKey> keys;
    int missing = 0;
    for (const ItemRef& item : ownedItemsAmong(database, items)) {
        const RowKey key = item.isNull() ? RowKey() : keyOf(database, item);
        if (key.stream == nullptr) {
            ++missing;
        } else {
            keys << key;
        }
    }
    const QList<Record> records = recordsAt(database, keys);
    Addresser addresser(database);
    for (const Record& item : records) {
        addresser.addForOwner(item);
    }
    QStringList caveats{coverageOf(database, streams({Kind::User, Kind::Project})).caveat};
    Mailing audience;
    if (recipients == Recipients::OwnersAndAudience) {
        audience = addAudience(database, addresser, records);
    }
    return {addresser.letters(), joinSentences(caveats << audience.caveat << lackingCaveat(missing)),
            missing > 0 || audience.isIncomplete};
}

Letter letterAboutAccount(const Record& user) {
    const QString lastLogin = user[field::lastLogin];
    const QString standing = lastLogin.isEmpty()
                                 ? Tr::tr("%1, no sign-in on record").arg(user.name())
                                 : Tr::tr("%1, last signed in on %2").arg(user.name(), lastLogin.left(10));
    Letter letter{user.id(),
                  personName(user),
                  mailAddressOf(user),
                  {{user.ref(), personName(user), standing, {}, Letter::Why::IsAccount}}};
    if (letter.address.isEmpty()) {
        letter.status = Letter::Status::Failed;
        letter.detail = Tr::tr("The site has no email address for this user.");
    }
    return letter;
}

Mailing addressToUsers(Database& database, const QList<ItemRef>& items) {
    QSet<QString> ids;
    for (const ItemRef& item : items) {
        if (item.kind() == Kind::User) {
            ids << item.id;
        }
    }
    Query query = queryOf(Kind::User, {{{field::id}, Filter::Test::OneOf, QStringList(ids.values())}});
    query.sort = field::name;
    QList<Letter> letters;
    std::ranges::transform(selectRecords(database, query), std::back_inserter(letters), letterAboutAccount);
    const int missing = int(ids.size() - letters.size());
    return {letters, joinSentences({coverageOf(database, query.streams).caveat, lackingCaveat(missing)}), missing > 0};
}

Letter letterTo(Database& database, const Record& person, const QList<Record>& items) {
    Letter letter = emptyLetterTo(person.id(), person);
    const Connection place = placeOfSite(database);
    for (const Record& item : items) {
        letter.items << entryFor(
            item, item[field::ownerId] == person.id() ? Letter::Why::Owns : Letter::Why::OwnsProject, place);
    }
    return letter;
}

} // namespace tw

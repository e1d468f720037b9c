#include "services/core/text.h"
#include "services/domain/naming.h"
#include "services/operations/common/premises.h"

namespace tw {
namespace {

class StillNamed : public Premise {
public:
    StillNamed() = default;
    StillNamed(ItemRef item, QString typed) : m_item(std::move(item)), m_typed(std::move(typed)) {}

    QString name() const override { return "named"; }

    void code(Codec& codec) override {
        codec.item(m_item);
        codec("typed", m_typed);
    }

    Task<QString> objection(StepRun run) const override {
        // The name of a task or a job is that of another item, which Tableau does not give with it.
        if (!m_item.stream->column(field::name)->isStored()) {
            co_return QString();
        }
        const Record found = co_await run.reads().item(m_item);
        if (found.isNull()) {
            co_return Tr::tr("Someone has deleted the %1 %2.")
                .arg(m_item.stream->singular.toLower(), inQuotes(m_typed));
        }
        const Record item = run.withoutOwnEdits(found);
        const Names names = co_await namesOf(run, item);
        const Fit fit = names.fit(m_typed);
        if (fit == Fit::None) {
            co_return Tr::tr("%1 no longer names that %2, which is now %3. Sync, and choose the item again.")
                .arg(inQuotes(m_typed), m_item.stream->singular.toLower(),
                     inQuotes(names.path.isEmpty() ? item.name() : names.path));
        }
        // Tableau keeps a whole path unique, and a user's name within its domain.
        const bool isLocal = item[field::domain].isEmpty() || item[field::domain] == "local";
        const bool isUnique = fit == Fit::FromTop || (m_typed == names.path && m_typed != item.name()) ||
                              (item.kind() == Kind::User && isLocal && m_typed == item.name());
        if (isUnique) {
            co_return QString();
        }
        const QList<Record> rivals = co_await rivalsOf(run, item);
        for (const Record& rival : rivals) {
            const Names theirs = co_await namesOf(run, run.withoutOwnEdits(rival));
            if (rival.id() != item.id() && theirs.fit(m_typed) >= fit && !isCreatedByPlan(run, rival.id())) {
                co_return Tr::tr("%1 now also names %2, so it is ambiguous. Sync, and give the id or the whole path.")
                    .arg(inQuotes(m_typed), inQuotes(theirs.path.isEmpty() ? rival.name() : theirs.path));
            }
        }
        co_return QString();
    }

private:
    static bool isCreatedByPlan(const StepRun& run, const QString& id) {
        return std::ranges::any_of(run.plan().stepsByItem.value(id), [&run](qsizetype index) {
            return std::holds_alternative<Creation>(run.plan().steps[index].effect());
        });
    }

    /// The item's names and path, worked out as the cache would.
    static Task<Names> namesOf(StepRun run, Record item) {
        Names names{ownNamesOf(item.name(), item[field::domain]) << item[field::email] << item[field::fullName]};
        if (item.stream().column(field::path) == nullptr) {
            co_return names;
        }
        QStringList parts{item.name()};
        if (item.kind() == Kind::View) {
            const Record workbook = co_await run.reads().item(ItemRef(Kind::Workbook, item[field::workbookId]));
            item = workbook.isNull() ? item : run.withoutOwnEdits(workbook);
            parts.prepend(item.name());
        }
        QString above = item[placeColumn(item.kind())];
        if (above.isEmpty() && item.kind() != Kind::Project) {
            parts.prepend("Personal space");
        }
        const ProjectTree tree = co_await run.reads().projects();
        for (QSet<QString> passed; !tree.project(above).isNull() && !passed.contains(above);) {
            passed << above;
            const Record project = run.withoutOwnEdits(tree.project(above));
            parts.prepend(project.name());
            above = project[field::parentProjectId];
        }
        names.path = parts.join('/');
        co_return names;
    }

    /// The items that the text might name too.
    Task<QList<Record>> rivalsOf(StepRun run, Record item) const {
        if (contentKinds.contains(item.kind()) || item.kind() == Kind::View) {
            QList<Record> rivals = co_await run.readAll(item.kind(), ItemRef(), nameFilter(item.name()));
            // The filter finds one letter case only.
            if (const QString typedName = m_typed.right(item.name().size()); typedName != item.name()) {
                rivals << co_await run.readAll(item.kind(), ItemRef(), nameFilter(typedName));
            }
            co_return rivals;
        }
        const std::shared_ptr<const Listing> listing = co_await run.reads().list(item.kind());
        if (item.kind() != Kind::User) {
            co_return listing->named(item.name());
        }
        auto indexing =
            run.reads().get<QMultiHash<QString, Record>>("users by any name", [listing] { return byAnyName(listing); });
        const QMultiHash<QString, Record> users = co_await indexing;
        co_return users.values(folded(m_typed));
    }

    static Task<QMultiHash<QString, Record>> byAnyName(std::shared_ptr<const Listing> users) {
        QMultiHash<QString, Record> index;
        for (const Record& user : users->byId()) {
            for (const Field<QString> key : {field::name, field::email, field::fullName}) {
                index.insert(folded(user[key]), user);
            }
        }
        co_return index;
    }

    ItemRef m_item;
    QString m_typed;
};

} // namespace

std::shared_ptr<Premise> stillNamed(const ItemRef& item, const QString& typed) {
    return std::make_shared<StillNamed>(item, typed);
}

void addNamePremise(StepTypes& types) {
    types.addPremise<StillNamed>();
}

} // namespace tw

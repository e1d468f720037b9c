#include "ui/features/questions/questionspage.h"

#include "services/cache/resolve.h"
#include "ui/kit/basics.h"
#include "ui/kit/formdialog.h"
#include "ui/tables/browser.h"
#include "ui/tables/filterbar.h"
#include "ui/tables/questionpage.h"
#include "ui/tables/savequestion.h"

#include <QDir>

namespace tw {
namespace {

/// A question's `Location::part` on this page is its group, a colon, and its name or command.
const QString savedGroup = "saved";
const QString exampleGroup = "example";
const QString reportGroup = "report";

struct QuestionEntry {
    QString section;
    QString title;
};

QList<QuestionEntry> entriesOf(const QString& group, const PolicyFile& policy) {
    QList<QuestionEntry> entries;
    for (const Question& each : group == reportGroup ? questions() : QList<Question>()) {
        if (!each.title.isEmpty()) {
            entries.append({group + ':' + each.command, each.title});
        }
    }
    for (const SavedQuestion& each : group == savedGroup
                                         ? policy.questions()
                                         : (group == exampleGroup ? exampleQuestions() : QList<SavedQuestion>())) {
        entries.append({group + ':' + each.name, each.label()});
    }
    return entries;
}

QList<QAction*> addActionsOf(const QString& group, Actions& actions, Navigator& navigator, const PolicyFile& policy,
                             QObject* owner) {
    QList<QAction*> added;
    for (const QuestionEntry& entry : entriesOf(group, policy)) {
        added << actions.add(owner, {.id = "question:" + entry.section,

                                     .text = withoutMnemonics(entry.title.simplified()),
                                     .icon = group == savedGroup ? "star-fill" : "question-circle",
                                     .run = [&navigator, entry] { navigator.go({"questions", entry.section}); },
                                     .place = Tr::tr("Questions")});
    }
    return added;
}

void offerToSave(FilterBar& filters) {
    filters.saveButton().show();
    filters.saveButton().setText(Tr::tr("Save…"));
    filters.saveButton().setToolTip(
        Tr::tr("Saves the question with its current filters, and lets you change its title and severity"));
    filters.saveButton().setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

} // namespace

QuestionsPage::QuestionsPage(OpenSite& site, Tables& tables, Navigator& navigator, PolicyFile& policy)
    : m_site(site), m_tables(tables), m_policy(policy), m_list(new QTreeWidget), m_title(plainLabel({}, "heading")),
      m_about(plainLabel({}, "muted")), m_remove(button("removeQuestion", tr("Remove…"))),
      m_command(button("savedCommand", tr("Command line…"))), m_pages(new QStackedWidget), m_browser(tables.browser()),
      m_blank(new TableView(tr("Answer"), TableModel::Style::Exact)) {
    m_list->setObjectName("questions");
    m_list->setAccessibleName(tr("Questions"));
    m_list->setHeaderHidden(true);
    m_list->setIndentation(8);
    m_list->setRootIsDecorated(false);
    m_list->setItemsExpandable(false);
    m_title->setMinimumWidth(60);
    m_about->setMinimumWidth(1);
    m_browser->footer().addActionButtons({"tag", "move", "owner"});
    m_browser->setNothingText(tr("No items match this question at the moment."));
    offerToSave(m_browser->filters());
    m_pages->addWidget(m_browser);
    m_pages->addWidget(m_blank);
    QWidget* heading = panel(row({m_title, m_about, nullptr, m_remove, m_command}, {12, 8, 10, 0}), "sheet");
    heading->setMinimumHeight(42);
    QVBoxLayout* side = column(nullptr, {m_list});
    side->setContentsMargins(0, 8, 0, 0);
    QVBoxLayout* main = column(nullptr, {heading, m_pages});
    main->setStretch(1, 1);
    column(this, {tables.splitter("questions")->withPanes(panel(side), panel(main), {250, 1000})});
    setFocusProxy(m_list);

    connect(m_list, &QTreeWidget::currentItemChanged, this, [&navigator](const QTreeWidgetItem* item) {
        if (item != nullptr && item->data(0, IdRole).isValid()) {
            navigator.go({"questions", item->data(0, IdRole).toString()});
        }
    });
    connect(&policy, &PolicyFile::changed, this, &QuestionsPage::list);
    connect(m_remove, &QPushButton::clicked, this, &QuestionsPage::remove);
    connect(m_command, &QPushButton::clicked, this, [this] {
        showCommands(this,
                     m_site.withProfile({CommandLine{"question run", {m_shown.name}}.addOption(
                         "--policy", m_remove->isHidden() ? QString() : m_policy.path())}),
                     false);
    });
    list();
}

ReportView& QuestionsPage::showResult() {
    if (m_result == nullptr) {
        m_pages->addWidget(m_result = m_tables.report(tr("Answer"), ReportView::Size::Exact));
        offerToSave(m_result->filters());
        connect(&m_result->filters(), &FilterBar::saveWanted, this, [this] {
            SavedQuestion edited = m_shown;
            edited.where = m_result->filters().conditions();
            edited.search = m_result->filters().search();
            const Columns& columns = m_result->table().rows().table().columns;
            askToSaveQuestion(m_site, m_policy, this, edited,
                              columns.find(field::kind) != nullptr && columns.find(field::id) != nullptr);
        });
    }
    m_pages->setCurrentWidget(m_result);
    return *m_result;
}

void QuestionsPage::showLocation(const Location& location) {
    if (!location.part.isEmpty()) {
        showSection(location.part);
    }
}

void QuestionsPage::list() {
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    QStringList sections;
    for (const auto& [group, title] : {std::pair(savedGroup, tr("Saved")), std::pair(exampleGroup, tr("Examples")),
                                       std::pair(reportGroup, tr("Reports"))}) {
        auto* heading = new QTreeWidgetItem(m_list, {title});
        heading->setFlags(Qt::ItemIsEnabled);
        QFont bold = m_list->font();
        bold.setWeight(QFont::DemiBold);
        heading->setFont(0, bold);
        for (const QuestionEntry& entry : entriesOf(group, m_policy)) {
            auto* item = new QTreeWidgetItem(heading, {entry.title.simplified()});
            item->setData(0, IdRole, entry.section);
            item->setToolTip(0, plainToolTip(entry.title));
            sections << entry.section;
        }
        if (heading->childCount() == 0) {
            (new QTreeWidgetItem(heading, {tr("Filter a list, then click the star")}))->setFlags(Qt::NoItemFlags);
        }
    }
    m_list->expandAll();
    showSection(sections.contains(m_section) ? m_section : sections.first());
}

void QuestionsPage::showSection(const QString& section) {
    const QSignalBlocker quiet(m_list);
    for (QTreeWidgetItemIterator item(m_list); *item != nullptr; ++item) {
        if ((*item)->data(0, IdRole) == section) {
            m_list->setCurrentItem(*item);
            m_title->setText((*item)->text(0));
        }
    }
    const bool isSame = std::exchange(m_section, section) == section;
    const QString group = section.section(':', 0, 0);
    const QString name = section.section(':', 1);
    m_remove->setVisible(group == savedGroup);
    m_command->setVisible(group != reportGroup);
    if (group == reportGroup) {
        if (!m_reports.contains(name)) {
            m_pages->addWidget(m_reports[name] = m_tables.page(question(name)));
        }
        m_about->setText(question(name).help);
        m_pages->setCurrentWidget(m_reports[name]);
        return;
    }
    const QList<SavedQuestion> all = group == savedGroup ? m_policy.questions() : exampleQuestions();
    const auto found = std::ranges::find(all, name, &SavedQuestion::name);
    if (found == all.end()) {
        list();
    } else if (!isSame || *found != m_shown) {
        m_shown = *found;
        m_about->setText(
            found->severity.isEmpty()
                ? QString()
                : tr("Also an audit of %1 severity. Under Audits, exempt items are left out.").arg(found->severity));
        found->sql.isEmpty() ? showList(*found) : showQuery(*found);
    }
}

void QuestionsPage::showList(const SavedQuestion& question) {
    // So that the previous question's rows are not mistaken for this one's.
    m_pages->setCurrentWidget(m_blank);
    const auto read = [question](Database& database) {
        question.answer(database);
        return std::pair(question.query(database), question.project.isEmpty()
                                                       ? Record()
                                                       : resolve(database, stream(Kind::Project), question.project));
    };
    const auto isShown = [this, question, section = m_section] { return question == m_shown && section == m_section; };
    m_site.read(
        this, read,
        [this, question, isShown](const std::pair<Query, Record>& found) {
            if (!isShown()) {
                return;
            }
            const auto& [query, project] = found;
            m_about->setText(
                joinSentences({m_about->text(), project.isNull() ? QString() : tr("In %1").arg(project[field::path])}));
            m_browser->setStreams(query.streams,
                                  query.streams.first()->columns.shownKeys().mid(0, query.streams.size() > 1 ? 4 : -1));
            m_browser->setSavedAs({.name = question.name,
                                   .title = question.title,
                                   .severity = question.severity,
                                   .project = question.project});
            m_browser->setQuery({.streams = query.streams, .filters = query.filters, .sort = query.sort});
            m_browser->filters().setConditions(question.where);
            m_browser->filters().setSearch(question.search);
            m_pages->setCurrentWidget(m_browser);
        },
        [this, isShown](const Error& error) {
            if (isShown()) {
                showResult().setSource([error](Database&) -> Report { throw Error(error); });
            }
        });
}

void QuestionsPage::showQuery(const SavedQuestion& question) {
    showResult().setSource({});
    m_result->filters().clear();
    m_result->filters().setConditions(question.where);
    m_result->filters().setSearch(question.search);
    m_result->setSource([question](Database& database) {
        Report report = queryResult(database, question.sql, maxSqlRowsInWindow);
        // A filter that no longer fits is an error here, as it is for the audit.
        narrowed(database, {{report.table.columns}}, {question.where});
        report.summary = Tr::tr("%Ln row(s).", nullptr, int(report.table.rows.size()));
        return report;
    });
}

void QuestionsPage::remove() {
    auto* form = new FormDialog(tr("Remove %1").arg(inQuotes(m_shown.label())), this, tr("Remove"));
    form->addNote(tr("This removes the question from %1, together with any accepted findings of its audit. Nothing "
                     "changes in Tableau.")
                      .arg(QDir::toNativeSeparators(m_policy.path())));
    form->openToRun([this, name = m_shown.name] { m_policy.remove(name); },
                    [this] {
                        return QList{
                            CommandLine{"question remove", {m_shown.name}}.addOption("--policy", m_policy.path())};
                    });
}

void addQuestionActions(Actions& actions, Navigator& navigator, PolicyFile& policy, QWidget* owner,
                        const std::function<void(const QList<QAction*>&)>& showSaved) {
    addActionsOf(reportGroup, actions, navigator, policy, owner);
    addActionsOf(exampleGroup, actions, navigator, policy, owner);
    auto* holder = new QObject(owner);
    const auto addSaved = [&actions, &navigator, &policy, holder, showSaved] {
        qDeleteAll(QObjectList(holder->children()));
        showSaved(addActionsOf(savedGroup, actions, navigator, policy, holder));
    };
    QObject::connect(&policy, &PolicyFile::changed, holder, addSaved);
    addSaved();
}

} // namespace tw

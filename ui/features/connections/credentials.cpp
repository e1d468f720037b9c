#include "ui/features/connections/credentials.h"

#include "services/cache/connections.h"
#include "services/operations/catalog/catalog.h"
#include "services/questions/logins.h"
#include "ui/kit/basics.h"
#include "ui/kit/splitter.h"
#include "ui/kit/tableview.h"
#include "ui/plans/operationform.h"
#include "ui/tables/recordview.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace tw {
namespace {

enum class LoginForm { Password, Move };

void openLoginForm(OpenSite& site, QWidget* parent, LoginForm form, const Login& login) {
    const Operation& operation = catalog()["connection update"];
    Inputs unasked;
    if (form == LoginForm::Password) {
        unasked.set(input::newHost, QString()).set(input::newPort, QString()).set(input::newAccount, QString());
    }
    const QWidget* dialog = askForInputs(
        site, parent, operation, operation.entries[int(form)].title, unasked,
        Inputs().set(input::host, login.host).set(input::port, login.port).set(input::account, login.user));
    if (login != Login()) {
        // Move the focus on, or the first thing typed would replace the host.
        dialog->findChild<QWidget*>(form == LoginForm::Password ? "password" : "to-host")->setFocus();
    }
}

/// The credentials of a connection. For an item, a job or a task, those of the item's first connection that embeds a
/// password, or else of its first connection.
Login loginBehind(Database& database, const Record& selected) {
    if (selected.isNull() || connectionKinds.contains(selected.kind())) {
        return Login::of(selected);
    }
    const ItemRef item = connectionHolderKinds.contains(selected.kind())
                             ? selected.ref()
                             : linkTarget(database, selected, *selected.stream().column(field::name));
    Record best;
    const auto weigh = [&best](const Record& connection) {
        if (best.isNull() || (embedsAPassword(connection) && !embedsAPassword(best))) {
            best = connection;
        }
    };
    if (!item.isNull()) {
        forEachDatabaseConnection(database, weigh, item);
    }
    return Login::of(best);
}

} // namespace

QWidget* makeCredentialsPage(OpenSite& site, Tables& tables) {
    ReportView* logins = tables.report(Tr::tr("Credentials"));
    logins->setSource(loginsReport);
    TableView* table = &logins->table();
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    const auto cell = [table](const char* key) { return table->selectedCell(key); };
    const auto chosen = [cell] {
        return Login{cell("host").toString(), cell("port").toString(), cell("account").toString()};
    };

    QLabel* heading = plainLabel({}, "heading");
    QToolButton* password = logins->footer().addButton("loginPassword", Tr::tr("Change the password…"), "key");
    QToolButton* move = logins->footer().addButton("loginMove", Tr::tr("Change the host or account…"), "plug");
    for (const auto& [pressed, form] : {std::pair(password, LoginForm::Password), std::pair(move, LoginForm::Move)}) {
        QObject::connect(pressed, &QToolButton::clicked, logins,
                         [&site, logins, chosen, which = form] { openLoginForm(site, logins, which, chosen()); });
    }
    RecordView* items = tables.records();
    items->setObjectName("loginItems");
    items->setAccessibleName(Tr::tr("Content that uses these credentials"));
    items->setColumns(streams(connectionHolderKinds),
                      {field::name, field::kind, field::projectPath, field::ownerName, field::hasExtracts});
    items->setEmptyText(Tr::tr("Select credentials above to see the content that uses them."));
    const auto showItems = [=, &site] {
        const bool isChosen = table->selectionModel()->hasSelection();
        heading->setText(isChosen ? Tr::tr("Content that signs in as %1").arg(shortened(chosen().describe(), 60))
                                  : QString());
        password->setEnabled(site.isWritable());
        move->setEnabled(password->isEnabled());
        items->setQuery({.streams = streams(connectionHolderKinds),
                         .filters = {{{field::id}, Filter::Test::OneOf, cell("item_ids").toStringList()}},
                         .sort = field::name});
    };
    QObject::connect(table, &TableView::chosen, items, showItems);
    showItems();

    QVBoxLayout* lower = column(nullptr, {panel(row({heading}, {12, 8, 10, 4})), items, tables.footer(items)});
    lower->setStretch(1, 1);
    return tables.splitter("logins", Qt::Vertical)->withPanes(logins, panel(lower, "sheet"), {340, 300});
}

HandBuiltForms loginForms() {
    const auto opener = [](LoginForm form) {
        return [form](OpenSite& site, QWidget* parent, const QList<Record>& selected) {
            site.read(
                parent, [first = selected.value(0)](Database& database) { return loginBehind(database, first); },
                [&site, parent, form](const Login& login) { openLoginForm(site, parent, form, login); });
        };
    };
    return {{"changePassword", opener(LoginForm::Password)}, {"moveLogin", opener(LoginForm::Move)}};
}

} // namespace tw

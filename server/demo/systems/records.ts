import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { times } from '../dice';
import { line, supplyOf, WORK_ORDERS, workOrder } from './factory-data';
import { COMPANIES, company, contract, CONTRACTS } from './finance-data';

/** The sample data as one run sees it: the shared rows, and those that the run has added. */
export interface Records {
  all<Row>(kind: string, key: string): Row[];
  add(kind: string, key: string, row: object): void;
}

function fill(records: Records) {
  const addEach = (key: string, rows: Record<string, object | undefined>) =>
    Object.entries(rows).forEach(([kind, row]) => row && records.add(kind, key, row));
  for (const order of times(WORK_ORDERS, workOrder)) {
    records.add('workOrder', order.order_id, order);
    for (const material of order.materials) {
      const { delivery, ...supply } = supplyOf(material);
      addEach(material.material_id, supply);
      if (supply.purchaseOrder) records.add('delivery', delivery.po_id, delivery);
    }
  }
  for (const rows of times(12, (index) => line(index + 1))) addEach(rows.risk.line_id, rows);
  for (const rows of times(COMPANIES, company)) addEach(rows.report.company_id, rows);
  for (const { invoice, taxpayer, ...rows } of times(CONTRACTS, contract)) {
    addEach(rows.contract.contract_id, rows);
    records.add('invoice', invoice.invoice_id, invoice);
    records.add('taxpayer', taxpayer.taxpayer_id, taxpayer);
  }
}

function viewsOf(connection: Database.Database) {
  const select = connection
    .prepare("SELECT body FROM records WHERE kind = ? AND key = ? AND dataset IN ('', ?)")
    .pluck();
  const insert = connection.prepare('INSERT INTO records VALUES (?, ?, ?, ?)');
  return (dataset: string): Records => ({
    all: <Row>(kind: string, key: string) =>
      select.all(kind, key, dataset).map((body) => JSON.parse(body as string) as Row),
    add: (kind, key, row) => void insert.run(kind, key, dataset, JSON.stringify(row)),
  });
}

/** A scratch SQLite file, with one connection that can write and one that cannot. */
export function openRecords() {
  const folder = mkdtempSync(join(tmpdir(), 'forerun-demo-'));
  const file = join(folder, 'records.db');
  const writer = new Database(file);
  writer.exec(`
    PRAGMA synchronous = OFF;
    PRAGMA journal_mode = MEMORY;
    CREATE TABLE records (kind TEXT, key TEXT, dataset TEXT, body TEXT);
    CREATE INDEX by_key ON records (kind, key);
    CREATE INDEX by_dataset ON records (dataset)`);
  const primary = viewsOf(writer);
  writer.transaction(fill)(primary(''));
  const reader = new Database(file, { readonly: true });
  return {
    primary,
    readOnly: viewsOf(reader),
    forget: (dataset: string) => void writer.prepare('DELETE FROM records WHERE dataset = ?').run(dataset),
    close() {
      reader.close();
      writer.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type RecordStore = ReturnType<typeof openRecords>;

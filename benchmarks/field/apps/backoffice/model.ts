// The records that the API serves, shared by the server and the front end.
export interface Customer {
  name: string;
  email: string;
  phone: string;
  country: string;
  tier: string;
  tags: string[];
  newsletter: boolean;
  notes: string;
}

export interface Order {
  number: string;
  customer: string;
  product: string;
  quantity: number;
  deliveryDate: string;
  contactPhone: string;
  status: string;
}

export interface Product {
  sku: string;
  name: string;
  category: string;
  price: number;
  stock: number;
}

export interface Article {
  title: string;
  /** HTML. */
  body: string;
}

export interface Document {
  name: string;
  content: string;
}

export interface Settings {
  companyName: string;
  currency: string;
  lowStockLevel: number;
  dailySummary: boolean;
  /** JSON, as it was typed. */
  webhook: string;
}

export interface Records {
  customers: Customer;
  orders: Order;
  products: Product;
  articles: Article;
  documents: Document;
}

export type Saved<T> = T & { id: number };

export type Data = { [Name in keyof Records]: Records[Name][] } & { settings: Settings };
